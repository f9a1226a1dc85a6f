"""A solution that is functions is sent alone, once it has been built with its grader."""

import pytest

from tests.sites.stand_ins import Kattis
from tests.test_graders import FUNCTIONS, LANGUAGES, task

CALLS_BACK = {
    "cpp": FUNCTIONS["cpp"] % "a + b",
    "java": "public class sum {\n    int add(int a, int b) { grader g; return a + b; }\n}\n",
    "py": "import numbers_in\n" + FUNCTIONS["py"] % "a + b",
}


@pytest.mark.parametrize("ending", LANGUAGES)
@pytest.mark.parametrize("folder", ["problems/add", "solutions"])
def test_only_the_solution_is_sent(judge, site, desk, ending, folder):
    server = site(Kattis)
    flags = ("--grader", task(desk, ending, folder), "-y")
    path = desk.write(f"solutions/add.{ending}", CALLS_BACK[ending].replace("a + b", "a - b"))
    assert judge("submit", path, *flags).status == 1
    desk.write(path, CALLS_BACK[ending])
    done = judge("submit", path, *flags)
    assert done.status == 0, done.text
    assert [sent[1] for sent in server.submissions] == [CALLS_BACK[ending]]
