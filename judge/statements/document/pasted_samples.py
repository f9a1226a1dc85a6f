"""Where a pasted sample ends. On the page it had a box, and the copy has none."""

import re

from judge.statements.document import katex

_OUTPUT_AND_REMARK = r"(?s)(Sample Output \d+\s*Copy\n(?:Copy\n)?.+?\n)(.*?)(?=Sample Input \d|\Z)"
_PROSE = (  # three words, or a word before a formula, or the end of a sentence
    r"(?m)^(?:.{0,200}?[A-Za-z]{2},? [A-Za-z]{1,20},? \S|.{0,200}[A-Za-z][,:]? $"
    r"|.{0,200}[A-Za-z] [^ \n]{1,40}[.:]$|[A-Z][a-z]{2,20} .{0,200} $)"
)
_SIDE_BY_SIDE = r"(?m)^Sample Input (\d+)[ \t]+Sample Output \1[ \t]*\n"
_ONE_LINE = (
    r"(?i)(?:output|print|display|write)(?: \w+){0,2}? (?:an?|one|the) (?:single |only )?"
    r"(?:\S+ )?(?:line|integer|number)\b"
)
_MORE_LINES = (
    r"(?i)\b(?:each|every|lines|then|follow\w*|next|first|second|otherwise|cases?|per|after)\b"
)


def with_remarks_apart(samples: str) -> str:
    """AtCoder explains a sample on the very next line."""

    def apart(found: re.Match[str]) -> str:
        start = _remark_start(found[2])
        output, remark = found[2][:start], found[2][start:]
        if not remark:
            return found[0]
        return f"{found[1]}{output}\nExplanation\n{katex.with_single_formulas(remark)}"

    return re.sub(_OUTPUT_AND_REMARK, apart, samples)


def _remark_start(text: str) -> int:
    prose = re.search(_PROSE, text)
    start = prose.start() if prose else len(text)
    for formula in katex.doubled_formulas(text):
        drawn = text[formula.drawn : formula.end]
        if formula.start < start and re.search(r"[^-\w\s.#]| \n.+\n ", drawn, re.ASCII):
            return formula.start
    # Lines of output can repeat too. But one that the prose repeats is a formula's first copy.
    last = text[:start].removesuffix("\n").rpartition("\n")[2]
    return (
        start - len(last) - 1
        if last and text.startswith((f"{last} ", f"{last}-"), start)
        else start
    )


def with_tables_apart(text: str) -> str:
    """Kattis has an input and its output side by side, and the copy runs them together.

    They are taken only if every output is surely one line.
    """
    statement, *tables = re.split(_SIDE_BY_SIDE, text)
    samples = [table.strip("\n").partition("\n\n")[0].split("\n") for table in tables[1::2]]
    wanted = statement.rpartition("\nOutput\n")[2]
    is_one_line = re.search(_ONE_LINE, wanted) and not re.search(_MORE_LINES, wanted)
    if not (is_one_line or all(len(lines) == 2 for lines in samples)):
        return f"{statement}Examples\n{text[len(statement) :]}"
    return statement + "".join(
        "\n".join(["Sample Input", *lines[:-1], "Sample Output", lines[-1], ""])
        for lines in samples
    )
