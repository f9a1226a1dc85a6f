"""What a search has checked, and what it has not, in words for the report."""

from collections.abc import Iterator
from typing import NamedTuple

from judge.files import shown
from judge.inputs.fields import CallSite, counted
from judge.model import MIB, Limits
from judge.search.providers.generated import LARGEST_NUMBER, TOKENS
from judge.search.tally import Difference, Tally
from judge.search.trying import Trier

_ENOUGH = 20  # answers; a search that compared fewer has not shown much
_MOST_NAMED = 4
_GENERATED = {TOKENS: "the number of tokens", LARGEST_NUMBER: "the largest number"}


class Summary(NamedTuple):
    longest: int  # characters of an input
    compared_up_to: tuple[tuple[str, int], ...]  # the largest values of the sizes, by name
    longest_compared: int
    checks: tuple[tuple[str, int], ...]  # on how many inputs each was made
    unchecked: tuple[str, ...]
    difference: Difference | None
    is_telling: bool  # enough answers were compared to speak of a pass


def summary_of(trier: Trier, tally: Tally, *, exhausted: bool) -> Summary:
    others = [each.name for each in trier.oracles[1:] if each.is_costly or not each.is_fallback]
    is_complete = exhausted and not trier.generator_program and tally.compared == tally.runs > 0
    return Summary(
        tally.longest,
        tuple(_sizes_compared(trier, tally)),
        tally.longest_compared,
        tuple((name, tally.looks[name]) for name in others if tally.looks[name]),
        (*_unchecked(trier, tally), *_untried(trier, tally, exhausted), *sorted(tally.remarks)),
        tally.shortest_difference,
        tally.compared >= _ENOUGH or is_complete,
    )


def _sizes_compared(trier: Trier, tally: Tally) -> Iterator[tuple[str, int]]:
    """The sizes, and the values in which the witnesses fell far behind the solution."""
    sizes = trier.generator.structure.sizes if trier.generator else {}
    named: dict[str, int] = {}

    def lags(site: CallSite) -> bool:
        return 10 * tally.compared_peaks[site] < tally.peaks[site]

    for site, peak in tally.compared_peaks.items():
        name = tally.names.get(site) or _GENERATED.get(site)
        if name and (site in sizes or lags(site)):
            named[name] = max(peak, named.get(name, 0))
    yield from list(named.items())[:_MOST_NAMED]


def _unchecked(trier: Trier, tally: Tally) -> Iterator[str]:
    judge = trier.judge
    if not judge.can_check:
        yield "whether any answer is right: there is no --brute force, --peer or --checker"
        return
    if tally.differing:
        yield (
            f"{counted(tally.differing, 'output')} that differ from the reference's went "
            "unchecked. Several answers are right, so only a --checker can judge them"
        )
    if tally.silent:
        yield f"{counted(tally.silent, 'input')} on which both programs printed nothing"
    if tally.refused:
        yield f"{counted(tally.refused, 'input')} left out, as invalid or fatal to another program"
    rest = tally.runs - tally.compared - tally.differing - tally.silent - tally.refused
    if rest and judge.witnesses:
        names = ", ".join(shown(witness.source) for witness in judge.witnesses)
        yield f"the answers on {counted(rest, 'input')} that were too much for {names}"
    elif rest:
        yield f"whether {counted(rest, 'output')} are the best: the checker needs a --brute force"


def _untried(trier: Trier, tally: Tally, exhausted: bool) -> Iterator[str]:
    if trier.generator_program and not trier.generator:
        yield "the largest inputs, unless the generator prints them: there is no description"
    elif missing := [shape.name for shape in trier.shapes if shape.name not in tally.shapes]:
        yield f"the largest inputs of these shapes, which --max tries: {'; '.join(missing)}"
    if trier.generator_program and tally.repeated > 10 * tally.runs:
        same = "every input was the same" if tally.runs == 1 else "most inputs were repeated"
        yield f"{same}: the generator should take its randomness from the seed that it is given"
    elif exhausted:
        yield "the description gave no more new inputs"
    stated, usual = trier.judge.problem.limits.stated, Limits()
    if "memory_limit" not in stated and tally.most_memory > usual.memory_bytes:
        yield f"the memory limit, since none was given; it used {tally.most_memory // MIB:,} MiB"
    if "time_limit" not in stated and tally.most_seconds > usual.cpu_seconds:
        yield f"the time limit, since none was given; it needed {tally.most_seconds:.1f} s"
