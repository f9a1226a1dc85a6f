"""Judges that programs cannot submit to, and of which we know only the submit page and limits."""

from urllib.parse import quote

from judge.sites.profile import USUAL_FLAGS
from judge.sites.protocol import Site, by_language, offers

_LUOGU_PROBLEMS = "https://www.luogu.com.cn/problem/"
_NODE = "Node.js"  # the submitter extension would take "javascript" for Java


class Luogu(Site):
    kind = "luogu"
    domains = ("luogu.com.cn", "luogu.com", "luogu.org")
    languages = offers(
        cpp=("C++20", "C++23", "C++14"),
        java="Java 21",
        javascript=_NODE,
        pypy="PyPy 3",
        python="Python 3",
    )
    has_more_languages = True
    flags = USUAL_FLAGS
    provides = offers(python="numpy")
    java_class = "Main"

    def submitter_site(self) -> str:
        return self.kind if str(self.address).startswith(_LUOGU_PROBLEMS) else ""


class Poj(Site):
    kind = "poj"
    domains = ("poj.org",)
    languages = offers(c="GCC", cpp="G++", java="Java")
    standards = by_language(cpp="gnu++98", java="8")
    flags = USUAL_FLAGS
    lacks = ("bits/stdc++.h",)
    java_class = "Main"

    def submit_page(self) -> str:
        number = self.address.parameter("id")
        return f"{self.base}/submit?problem_id={number}" if number else super().submit_page()


class Hdu(Site):
    kind = "hdu"
    domains = ("acm.hdu.edu.cn",)
    languages = Poj.languages
    flags = USUAL_FLAGS
    java_class = "Main"

    def submit_page(self) -> str:
        """A contest numbers its problems from 1001, as the archive does."""
        number, contest = map(quote, map(self.address.parameter, ("pid", "cid")))
        if number and contest:
            return f"{self.base}/contests/contest_submit.php?cid={contest}&pid={number}"
        return f"{self.base}/submit.php?pid={number}" if number else str(self.address)


class Spoj(Site):
    kind = "spoj"
    domains = ("spoj.com",)
    size_limit = 50_000

    def submit_page(self) -> str:
        return str(self.address).replace("/problems/", "/submit/", 1)
