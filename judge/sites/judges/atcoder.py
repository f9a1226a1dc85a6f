"""AtCoder, as of its languages of October 2025. The browser submits."""

import re

from judge.model import Problem
from judge.sites.messages import Account, Source
from judge.sites.profile import USUAL_FLAGS
from judge.sites.protocol import Site, by_language, offers


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Header by header, since people keep additions of their own in the same folder.
_OWN_HEADERS = _names("""
    all convolution dsu fenwicktree lazysegtree math maxflow mincostflow modint scc segtree string
    twosat internal_bit internal_csr internal_math internal_queue internal_scc internal_type_traits
""")
_OTHER_HEADERS = _names("boost Eigen absl gmp.h gmpxx.h")
_PACKAGES = _names("""
    acl_cpp atcoder bitarray more_itertools mpmath networkx numpy pandas pulp scipy shapely sklearn
    sortedcontainers sympy z3 cppyy
""")
_CPYTHON_PACKAGES = _names("""
    Cython gmpy2 lightgbm llvmlite numba ortools polars pyrsistent rustworkx torch
""")
_CRATES = _names("""
    ac_library alga amplify amplify_derive amplify_num argio ascii az bitset_fixed bitvec bstr
    btreemultimap counter easy_ext either fixedbitset getrandom glidesort hashbag im_rc indexing
    indexmap itertools itertools_num lazy_static libm maplit memoise multimap multiversion nalgebra
    ndarray num num_bigint num_complex num_derive num_integer num_iter num_rational num_traits
    omniswap once_cell ordered_float pathfinding permutohedron petgraph primal proconio rand
    rand_chacha rand_core rand_distr rand_hc rand_pcg rand_xorshift rand_xoshiro recur_fn regex rpds
    rustc_hash smallvec static_assertions statrs superslice tap text_io thiserror varisat
""")


class AtCoder(Site):
    kind = "atcoder"
    domains = ("atcoder.jp",)
    languages = offers(
        cpp="C++23 (GCC)",
        java="Java",
        javascript="Node.js",  # the submitter extension would take "javascript" for Java
        pypy="PyPy 3",
        python="Python 3",
        rust="Rust",
    )
    has_more_languages = True
    standards = by_language(cpp="gnu++23", java="24", rust="2024")
    flags = (*USUAL_FLAGS, "-DATCODER")
    provides = offers(
        cpp=(*(f"atcoder/{name}" for name in _OWN_HEADERS), *_OTHER_HEADERS),
        pypy=_PACKAGES,
        python=(*_PACKAGES, *_CPYTHON_PACKAGES),
        rust=_CRATES,
    )
    python = (3, 13)
    pypy = (3, 11)
    size_limit = 512 * 1024
    java_class = "Main"

    def submit_page(self) -> str:
        found = re.match(r"(/contests/[^/]+)/tasks/([^/]+)", self.address.path)
        if not found:
            return super().submit_page()
        return f"{self.base}{found[1]}/submit?taskScreenName={found[2]}"

    def adapt(
        self, source: Source, problem: Problem, account: Account | None
    ) -> tuple[Source, Problem]:
        """The URL decides how Python is started."""
        return source, problem._replace(url=str(self.address))

    def submitter_site(self) -> str:
        known = self.address.host == self.domains[0] and "/tasks/" in self.address.path
        return self.kind if known else ""

    def submitter_language(self, name: str) -> str:
        """For any name that begins with C++ it chooses Clang, whose library has no `pb_ds`.

        For a name that it does not know, it fills in the form and asks the user to choose.
        """
        return f"GNU {name}" if name.startswith("C++") and "Clang" not in name else name
