"""The streaming comparators, against plain ones that read whole files."""

import re
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge import files
from judge.checking import diagnosis, streams
from judge.checking.compare import compare
from judge.checking.rules import rule_for
from judge.checking.verdict import mismatch_check
from judge.errors import JudgeError
from judge.model import COMPARE_MODES, Comparison


@pytest.fixture
def judged(tmp_path):
    def judge(answer, output, mode="lines", tolerance=None, flags=()):
        paths = tmp_path / "answer", tmp_path / "output"
        for path, content in zip(paths, (answer, output), strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        rule = rule_for(Comparison(mode, tolerance, tolerance), flags)
        if not (mismatch := compare(*paths, rule)):
            return "AC", None, None
        evidence = diagnosis.explain(*paths, rule, mismatch)
        return mismatch_check(mismatch, rule.layout_verdict).verdict, mismatch, evidence

    return judge


@pytest.mark.parametrize(
    ("output", "lines", "tokens", "icpc", "exact"),
    [
        ("a 1\nb\n", "AC", "AC", "AC", "AC"),
        ("a 1\r\nb\r\n", "AC", "AC", "AC", "AC"),
        ("a 1\nb", "AC", "AC", "AC", "PE"),
        ("a 1 \t\nb\n\n \n", "AC", "AC", "AC", "PE"),
        (" a 1\nb\n", "PE", "AC", "AC", "PE"),
        ("a  1\nb\n", "PE", "AC", "AC", "PE"),
        ("a 1\n\nb\n", "PE", "AC", "AC", "PE"),
        ("a 1 b\n", "PE", "AC", "AC", "PE"),
        ("a 1\rb\r", "PE", "AC", "AC", "PE"),
        ("A 1\nB\n", "WA", "WA", "AC", "WA"),
        ("a 1.0\nb\n", "WA", "WA", "WA", "WA"),
        ("a1\nb\n", "WA", "WA", "WA", "WA"),
        ("a\u00a01\nb\n", "WA", "WA", "WA", "WA"),
        ("\ufeffa 1\nb\n", "WA", "WA", "WA", "WA"),
        ("a 1\nb\0\n", "WA", "WA", "WA", "WA"),
        ("", "WA", "WA", "WA", "WA"),
    ],
)
def test_modes(judged, output, lines, tokens, icpc, exact):
    got = [judged("a 1\nb\n", output, mode)[0] for mode in COMPARE_MODES]
    assert got == [lines, tokens, icpc, exact]


@pytest.mark.parametrize(
    ("answer", "output", "verdict"),
    [
        ("0.1", "0.100001", "AC"),
        ("0.1", "0.1000011", "WA"),
        ("1000000", "1000000.9", "AC"),
        ("1000000", "1000001.1", "WA"),
        ("1", "+1e0", "AC"),
        ("0", "-0.", "AC"),
        ("10", "1_0", "WA"),
        ("1", "nan", "WA"),
        ("1e999", "inf", "WA"),
        ("1 1e999", "1.0 2e999", "WA"),
        ("nan", "nan", "AC"),
        ("0", "0x0", "WA"),
        ("1 2", "1.0\n2.0", "PE"),
        ("x 1", "y 1", "WA"),
    ],
)
def test_tolerance(judged, answer, output, verdict):
    assert judged(answer, output, tolerance=1e-6)[0] == verdict


@pytest.mark.parametrize(
    ("flags", "output", "verdict"),
    [
        ("case_sensitive", "yes 100\n", "WA"),
        ("space_change_sensitive", "yes 100\n", "AC"),
        ("space_change_sensitive", "YES 100", "WA"),
        ("float_absolute_tolerance 0.1", "YES 101\n", "WA"),
        ("float_relative_tolerance 0.1", "YES 101\n", "AC"),
        ("float_tolerance 0.1", "yes 109\n", "AC"),
    ],
)
def test_icpc_flags(judged, flags, output, verdict):
    assert judged("YES 100\n", output, "icpc", flags=flags.split())[0] == verdict


@pytest.mark.parametrize("flags", ["float_tolerance", "float_tolerance x", "sloppy"])
def test_bad_icpc_flags_are_refused(flags):
    with pytest.raises(JudgeError, match=flags.split()[0]):
        rule_for(Comparison("icpc"), flags.split())


@pytest.mark.parametrize(
    ("answer", "output", "words"),
    [
        ("1 2\n", "1  2\n", "whitespace"),
        ("Yes\nNo\n", "YES\nNO\n", "letter case"),
        ("a\nb\nc\n", "c\na\nb\n", "wrong order"),
        ("0.667\n", "0.666\n", "rounding"),
        ("0.33\n", "0.3333\n", "rounding"),
        ("3\n", "3.0\n", "rounding"),
        ("1\n", " \n", "output is empty"),
        ("", "1\n", "answer file is empty"),
        ("1\n2\n", "1\n", "cut short"),
        ("1\n234\n", "1\n23", "cut short"),
        ("1\n", "1\ndone\n", "extra text after"),
        ("1\n", "Enter n: 1\n", "extra text before"),
        ("1\n", "\ufeff1\n", "byte order mark"),
    ],
)
def test_diagnosis(judged, answer, output, words):
    assert words in judged(answer, output)[2].hint.diagnosis


@pytest.mark.parametrize(
    ("answer", "output"),
    [("3\n", "4\n"), ("0.1\n", "0.2\n"), ("Yes\n1\n", "YES\n2\n"), ("0.33 5\n", "0.333 6\n")],
)
def test_no_diagnosis_unless_certain(judged, answer, output):
    assert judged(answer, output)[2].hint.diagnosis == ""


def test_place_counts_characters_and_lines(judged):
    _, mismatch, evidence = judged("一\n你好 世界\n三\n四\n", "一\n你好 世间\n三\n五\n")
    assert (mismatch.got.line, mismatch.got.column, mismatch.got.text) == (2, 4, "世间")
    assert evidence.differing_lines == 2


def test_layout_fault_is_not_placed_on_an_ignored_blank(judged):
    _, mismatch, _ = judged("1\n2\n", "1 \n\n2\n")
    assert (mismatch.got.line, mismatch.got.text, mismatch.expected.text) == (2, "\n", "2")


def test_difference_inside_a_huge_token_is_shown(judged):
    _, _, evidence = judged("a" * 300_000 + "X" + "a" * 999, "a" * 300_000 + "Y" + "a" * 999)
    assert "X" in evidence.expected.lines[0].marked
    assert "Y" in evidence.got.lines[0].marked


def test_huge_tokens_are_compared_whole_under_a_tolerance(judged):
    huge = "x" * 200_000
    assert judged(f"1 {huge}a", f"1.0 {huge}a", tolerance=0.1)[0] == "AC"
    assert judged(f"1 {huge}a", f"1.0 {huge}b", tolerance=0.1)[0] == "WA"


def plain_verdict(answer, output, mode, tolerance):
    def same(a, b):
        if tolerance and all(re.fullmatch(rb"\d+\.?\d*|\.\d+", token) for token in (a, b)):
            want, have = Decimal(a.decode()), Decimal(b.decode())
            return abs(want - have) <= Decimal(str(tolerance)) * max(1, want)
        return a.lower() == b.lower() if mode == "icpc" else a == b

    def layout(text):
        text = re.sub(rb"\S+", b"x", text.replace(b"\r\n", b"\n"))
        return text if mode == "exact" else [line.rstrip() for line in text.rstrip().split(b"\n")]

    expected, got = answer.split(), output.split()
    if len(expected) != len(got) or not all(map(same, expected, got)):
        return "WA"
    return "PE" if mode in ("lines", "exact") and layout(answer) != layout(output) else "AC"


PIECES = st.sampled_from([b" ", b" ", b"\n", b"\n", b"\r\n", b"\r", b"\t", b"a", b"A", b"1", b".1"])


@st.composite
def near_copies(draw):
    answer = draw(st.lists(PIECES, max_size=12))
    output = list(answer)
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(output)))
        output[at : at + draw(st.integers(0, 1))] = draw(st.lists(PIECES, max_size=2))
    return b"".join(answer), b"".join(output)


@settings(max_examples=600)
@given(
    near_copies(), st.sampled_from(COMPARE_MODES), st.sampled_from([None, 0.25]), st.integers(1, 9)
)
def test_streaming_agrees_with_the_plain_rules(judged, texts, mode, tolerance, chunk):
    answer, output = texts
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "CHUNK", chunk)
        verdict, mismatch, _ = judged(answer, output, mode, tolerance)
    assert verdict == plain_verdict(answer, output, mode, tolerance)
    if mismatch:
        assert mismatch.expected.text != mismatch.got.text
        for text, place in ((answer, mismatch.expected), (output, mismatch.got)):
            line = text.splitlines(keepends=True) and (text + b"\n").split(b"\n")[place.line - 1]
            assert text[place.offset :].startswith(place.text.encode())
            assert ((line or b"") + b"\n")[place.column - 1 :].startswith(place.text.encode())


@given(st.lists(st.binary(max_size=6)), st.lists(st.binary(max_size=6)))
def test_first_difference_ignores_where_chunks_end(left, right):
    a, b = b"".join(left), b"".join(right)
    expected = next((n for n in range(max(len(a), len(b))) if a[n : n + 1] != b[n : n + 1]), None)
    assert streams.first_difference(left, right) == expected


def test_an_answers_no_break_spaces_are_spaces(desk):
    desk.case("1", answer="1\n\xa0\n2\xa03\n")
    assert desk.first_case("print('1\\n\\n2 3')")["verdict"] == "AC"
    assert desk.first_case("print('1\\n\\n2 4')")["message"] == "line 3: expected '3', got '4'"
    assert desk.first_case("print('1\\n\\n2 3')", "--compare", "exact")["verdict"] == "WA"


def test_a_blank_line_is_held_against_the_line_beside_it(desk):
    desk.case("1", answer="1\n5\n2\n")
    case = desk.first_case("print('1\\n\\n2')")
    assert (case["verdict"], case["message"]) == ("WA", "line 2: expected '5', got a blank line")
