"""What a draft guesses from the samples, and that it lists each guess.

The texts, samples and inputs are written as in `test_prose.py`.
"""

import re

import pytest

from judge.inputs.description import Description
from tests.statements.composing import accepts
from tests.statements.test_prose import drafted

_GUESS = r"The (letters|length|range|form|rules|number of decimals) of .*"
WORD = r"a word $w$ ($1 \le |w| \le 20$)"
SMALL = r"The first line has a word $s$ ($1 \le |s| \le 5$) of lowercase letters."

# The text, the samples, what is guessed, and inputs. Only those after `ok ` are accepted.
GUESSES = {
    "few letters": (f"One line with {WORD}.", "abcabcabcabcabc", ["letters"], "ok cab", "abd"),
    "many letters": (f"One line with {WORD}.", "abcde", ["letters"], "ok xyz", "A"),
    "many digits": (f"One line with {WORD}.", "12x34", ["letters"], "ok 90x", "y"),
    "few bits": (r"One line with a string $w$ ($1 \le |w| \le 20$).", "0110", ["letters"], "2"),
    "many bits": (r"One line with a string $w$ ($1 \le |w| \le 20$).", "011010011101", [], "2"),
    "a class that the samples leave": (
        f"The lamps show digits. || One line with {WORD}.",
        "xy",
        ["letters"],
        "ok yx",
        "12",
    ),
    "letters of a grid": (
        "The first line has an integer &n. Each of the next $n$ lines has $n$ characters.",
        "2/a#/#a",
        ["letters"],
        "ok 1/#",
        "1/b",
    ),
    "letters of a grid, from a class": (
        "The tiles bear lowercase letters. || The first line has an integer &n."
        " Each of the next $n$ lines has $n$ characters.",
        "2/ab/ba",
        [],
        "ok 1/z",
        "1/Z",
    ),
    "length": ("One line with a word of lowercase letters.", "abc", ["length"], "ok z", "abcd"),
    "length of distinct letters": (
        "One line with a word of distinct lowercase letters.",
        "abc ;; def",
        ["length"],
        "ok xyz",
        "abcd",
    ),
    "length and letters": ("One line with a word.", "ab ;; c#", ["length", "letters"], "ok #a"),
    "a long number": ("One line with a string.", "25 ;; 5#", ["length", "letters"], "ok #2"),
    "a sign": ("One line with &n and a sign.", "1 + ;; 2 -", ["letters"], "1 *"),
    "too many quoted words": (
        "Birds say `aa`, `bb`, `cc`, `dd`, `ee`, `ff`, `gg`, `hh` and `ii`. || One line with a word.",
        "aa",
        ["length", "letters"],
        "ii",
    ),
    "form": (
        "One line with a code in the format `AA-00`.",
        "XY-12 ;; ZZ-34",
        ["form"],
        "ok ZZ-34",
        "12-XY",
    ),
    "form with a length": (f"One line with {WORD}.", "a-1", ["letters"], "ok 1-a-a"),
    "a count of one letter": (
        "One line with a word $w$ of lowercase letters. It contains exactly one `x`.",
        "boxes",
        ["length"],
        "ok ax",
        "ab",
    ),
    "counts with no most": (
        "One line with a word $w$ of the letters `a` and `b`."
        " It contains at least one `a` and at most two `b`s.",
        "abaaa",
        ["length"],
        "ok aaaaa",
        "bb",
    ),
    "a grid has no form": (
        "The first line has an integer $n$. Each of the next $n$ lines has $n$ characters.",
        "2/.#/#.",
        ["letters", "range"],
        "ok 2/##/..",
    ),
    "a form beside a guessed range": (
        f"One line with {WORD} and an integer $k$.",
        "a-1 5",
        ["letters", "range"],
        "ok 1-a-a 5",
    ),
    "codes": (
        "The first line has an integer &n. The second line has $n$ integers."
        " We write $3$ for a tram, and a bus gets $5$.",
        "2/3 5",
        [],
        "1/4",
    ),
    "every quoted word": (
        "One line with an integer &n and the word `up` or `down`, the way to go.",
        "1 up ;; 2 down",
        [],
        "1 pu",
    ),
    "quoted words beside a length": (
        f"A bird says `tweet`. || One line with {WORD}.",
        "tweet",
        ["letters"],
        "ok wet",
    ),
    "a word in the format of a number": (
        "The first line has an integer &n. The second line has a word in the same format.",
        "2/abc",
        ["length", "letters"],
        "ok 9/cab",
    ),
    "range": ("One line with an integer $k$.", "3 ;; 7", ["range"], "ok 5", "8"),
    "range beside large numbers": (
        "One line with an integer $k$. A tray takes $20$ buns and a crate takes $40$.",
        "20 ;; 40",
        ["range"],
        "ok 30",
    ),
    "range below zero": (
        "One line with an integer $k$, which is at most $20$.",
        "-3",
        ["range"],
        "ok 20",
        "-4",
    ),
    "letters beyond ASCII's printable ones": (
        f"One line with {WORD}. Its characters have ASCII codes from $1$ to $255$.",
        "ab",
        ["letters"],
        "ok ba",
    ),
    "range of a real": (
        "One line with a real number $x$.",
        "1.5 ;; 3.25",
        ["number of decimals", "range"],
        "ok 2.75",
        "2.125",
    ),
    "range of a count": (
        "The first line has an integer $n$. The second line has $n$ integers between $1$ and $9$.",
        "3/1 2 3 ;; 2/1 1",
        ["range"],
        "ok 1/5",
    ),
    "range beside a gloss about digits": (
        "The first line has an integer &n. The second line has $n$ integers $a_i$ — the sums of digits.",
        "2/1 5",
        ["range"],
        "1/9",
    ),
    "borrowed": (
        f"{SMALL} The second line has a word $t$.",
        "ab/cde",
        ["rules"],
        "ok a/zzzzz",
        "a/A",
    ),
    "borrowed once": (
        rf"{SMALL} The second line has a word $t$ ($1 \le |t| \le 3$) of lowercase letters."
        " The third line has a word $u$.",
        "ab/c/def",
        ["rules"],
        "ok a/a/zzzzz",
    ),
    "other letters than the model": (
        f"{SMALL} The second line has a word $t$.",
        "ab/CDE",
        ["length", "letters"],
        "a/z",
    ),
    "longer than the model": (
        f"{SMALL} The second line has a word $t$.",
        "ab/aaaaaaa",
        ["length", "letters"],
        "ok a/aaaaaa",
    ),
    "a model with no length": (
        "The first line has a word $s$ of lowercase letters. The second line has a word $t$.",
        "ab/cde",
        ["length", "length", "letters"],
    ),
    "a grid is no copy of a word": (
        f"{SMALL} The second line has an integer &n. Each of the next $n$ lines has $n$ characters.",
        "ab/2/ab/ba",
        [],
    ),
}


@pytest.mark.parametrize("name", GUESSES)
def test_a_guess_follows_the_samples_and_is_listed(name):
    text, samples, guesses, *inputs = GUESSES[name]
    result = drafted(text, samples)
    listed = [found[1] for rule in result.unread if (found := re.fullmatch(_GUESS, rule))]
    assert sorted(listed) == guesses
    description = Description(result.code, "input.py")
    for each in inputs:
        is_accepted = accepts(description, each.removeprefix("ok ").replace("/", "\n"))
        assert is_accepted == each.startswith("ok "), each


@pytest.mark.parametrize(("value", "called"), [("a string $s$", "s"), ("a string", "text")])
def test_a_text_with_spaces_has_a_warning(value, called):
    text = f"One line with {value} of at most $20$ characters with ASCII codes from $32$ to $126$."
    warning = f"A generated {called} may have spaces side by side, or at its ends."
    assert warning in drafted(text, "lamp").unread
