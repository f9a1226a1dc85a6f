// GCC 16 took <cassert> out of this header. The judges' older compilers still have it there.
#include_next <bits/stdc++.h>
#include <cassert>
