/* Counts how often each block of a program runs, if it was built with -fsanitize-coverage=trace-pc
 * and linked with this library. tracing.py has the format. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { PLACES = 1 << 14 };

static unsigned counts[PLACES];
static uintptr_t origin; /* the first block; the program's address differs from start to start */

static void write_counts(void) {
    static char text[PLACES * 20];
    int size = sprintf(text, "reached");
    for (int place = 0; place < PLACES; place++)
        if (counts[place]) size += sprintf(text + size, " %x:%u", place, counts[place]);
    if (ftruncate(2, 0) || lseek(2, 0, SEEK_SET) || write(2, text, size) < 0) return;
}

void __sanitizer_cov_trace_pc(void) {
    uintptr_t address = (uintptr_t)__builtin_return_address(0);
    if (!origin) {
        origin = address;
        atexit(write_counts);
    }
    counts[(address - origin) / 4 % PLACES]++; /* a call takes at least four bytes */
}
