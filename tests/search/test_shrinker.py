from collections import Counter
from random import Random

import pytest

from judge.inputs.inference import guess
from tests.search.support import SKETCH, described, shrunk


def words(values):
    return " ".join(map(str, values))


def has(*needles):
    return lambda text: set(needles) <= set(text.split())


def test_distant_needles_survive_and_the_counts_follow():
    values = Random(1).choices(range(10**6, 10**9), k=3000)
    values[400], values[2500] = -77, -88
    text = f"2\n1 1\n5\n3000 1500\n{words(values)}\n"
    assert shrunk(described(SKETCH), text, has("-77", "-88")) == "1\n2 1\n-77 -88\n"


def test_equal_values_fall_together():
    def repeats(text):
        return len(set(values := text.splitlines()[2].split())) < len(values)

    assert shrunk(described(SKETCH), "1\n4 2\n9 1234 5 1234\n", repeats) == "1\n2 1\n0 0\n"


def test_positions_follow_the_elements_that_they_name():
    body = """
    n, q = io.int(1, 99), io.int(1, 99)
    io.newline()
    io.ints(n, 0, 99)
    for _ in range(q):
        io.int(1, n)
        io.newline()
    """

    def asks_for_42(text):
        _, values, *queries = text.splitlines()
        return any(values.split()[int(at) - 1] == "42" for at in queries)

    text = f"50 3\n{words(range(50))}\n7\n43\n9\n"
    assert shrunk(described(body), text, asks_for_42) == "1 1\n42\n1\n"


def test_a_grid_loses_rows_and_columns_from_the_middle():
    description = described("io.grid(io.int(1, 9), io.int(1, 9), '.#')")
    text = "4 4\n....\n.#..\n....\n...#\n"
    assert shrunk(description, text, lambda text: text.count("#") == 2) == "2 2\n#.\n.#\n"


def test_a_tree_stays_a_tree():
    def branches(text):
        return max(Counter(text.split()[1:]).values(), default=0) >= 3

    text = "40\n" + "".join(f"{v // 2} {v}\n" for v in range(2, 41))
    assert shrunk(described("io.tree(io.int(1, 99))"), text, branches).startswith("4\n")


def test_a_dead_end_is_left_by_changing_values():
    description = described("io.ints((1, 50), 0, 100)")
    result = shrunk(description, words([30] * 10), lambda t: sum(map(int, t.split())) >= 300, 30)
    assert result == "100 100 100\n"


@pytest.mark.parametrize(
    ("text", "needle", "smallest"),
    [
        ("3\n5 77 6\n", "77", "1\n77\n"),
        ("3 2\n5 77 6\n", "77", "1 1\n77\n"),
        ("3 5 77 6\n", "77", "1 77\n"),
        ("3\n5\n77\n6\n", "77", "1\n77\n"),
        ("2\n1\n5\n3\n9 77 6\n", "77", "1\n1\n77\n"),
        ("2\n8 9\n3\n9 77 6\n1\n5\n4\n6 6 6 6\n", "77", "1\n77\n"),
        ("2 3\n4 5 6\n7 77 9\n", "77", "1 1\n77\n"),
        ("3 3\n...\n.x.\n...\n", "x", "1 1\nx\n"),
        ("3\n5 77 6 8 9 4\n", "77", "1\n1 77\n"),
        ("5\nabxab\n", "x", "1\nx\n"),
        ("4\n1 2 9\n2 3 77\n3 4 9\n", "77", "2\n1 2 77\n"),
        ("4 4\n1 2 9\n2 3 77\n3 4 9\n1 4 9\n", "77", "2 1\n1 2 77\n"),
        ("5 3\n9 8 9 8 9\nadd 1 77\nask 2\nask 1\n", "77", "1 1\n1\nadd 1 77\n"),
        ("put 9\nput 77\nget\nget\nget\n", "77", "put 77\n"),
    ],
)
def test_an_inferred_shape_keeps_its_counts(text, needle, smallest):
    description = guess(text, cautious=True).description
    assert shrunk(description, text, lambda text: needle in text) == smallest
