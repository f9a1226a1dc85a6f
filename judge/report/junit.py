"""The JUnit report: a suite for each solution, a test for each case."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rich.text import Text

from judge.files import shown
from judge.model import RunResult, Verdict
from judge.report.failure import failed_case, failed_run
from judge.report.text import visible

WIDTH = 100
_TAGS = {Verdict.JE: "error", Verdict.SKIP: "skipped", Verdict.UNCHECKED: "skipped"}
_COUNTS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def report(runs: Sequence[RunResult]) -> str:
    root = Element("testsuites", name="prejudge")
    for run in runs:
        suite = SubElement(root, "testsuite", name=visible(shown(run.solution)))
        if run.message:
            details = failed_run(run, run.solution.name, WIDTH)
            _test(suite, "build", run.verdict, run.message, 0, details)
        for result in run.cases:
            name, time = result.case.name, result.execution.cpu_seconds if result.execution else 0
            details = failed_case(result, name, WIDTH)
            _test(suite, name, result.verdict, result.message, time, details)
        if left_out := "; ".join(run.problem.left_out):
            _test(suite, "left-out", Verdict.UNCHECKED, left_out, 0, ())
    for element in (root, *root):
        for attribute, tag in _COUNTS.items():
            element.set(attribute, str(len(element.findall(f".//{tag}"))))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _test(
    suite: Element, name: str, verdict: Verdict, message: str, time: float, details: Iterable[Text]
) -> None:
    classname = suite.attrib["name"]
    test = SubElement(
        suite, "testcase", classname=classname, name=visible(name), time=f"{time:.3f}"
    )
    if verdict is Verdict.AC:
        return
    headline = visible(message.partition("\n")[0])
    outcome = SubElement(
        test, _TAGS.get(verdict, "failure"), message=f"{verdict} {headline}".strip()
    )
    if verdict.failed:
        outcome.set("type", verdict.value)
        outcome.text = "\n".join(line.plain for line in details)
