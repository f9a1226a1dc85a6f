"""`judge score` on a terminal: a row for each seed, then what failed and what changed."""

from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

from judge.commands.solving.score import Listed, Scored, ScoringStarted, SeedScored
from judge.events import Event
from judge.files import shown
from judge.heuristic.comparing import FEWEST_SEEDS, Duel, mean
from judge.model import RunResult, Verdict
from judge.report.console import Report
from judge.report.failure import failed_case, failed_run
from judge.report.text import badge, plain, plural, row, seconds, visible

WORST_SEEDS = 5
MOST_NAMED = 20  # of the failed seeds, at the end; the table has them all
_OUTCOMES = {
    "better": ("better than", "bold green"),
    "worse": ("worse than", "bold red"),
    "unclear": ("within noise of", "bold"),
    "same": ("the same as", "bold"),
}


class ScoreReport(Report):
    def __call__(self, event: Event) -> None:
        match event:
            case ScoringStarted(names=names):
                self._widths = (max(4, *map(len, names)), 4, -15, -15, -8, -7)
                self._done = 0
                heads = row(("seed", "", "score", "best before", "of best", "time"), self._widths)
                self._print([*_opening(event), Text(), Text(heads.plain, "dim")])
                self.show_status(lambda: Text(f"{self._done:,}/{len(names):,}", "dim"))
            case SeedScored():
                self._done += 1
                self._print([row(_cells(event), self._widths)])
            case Scored():
                self.hide_status()
                self._print(_conclusion(event, self.console.width))
            case Listed():
                self._print(_attempts(event))
            case RunResult():
                self._print(failed_run(event, event.solution.name, self.console.width))
            case _:
                super().__call__(event)

    def _print(self, lines: Iterable[Text]) -> None:
        self.console.print(Text("\n").join(lines), soft_wrap=True)


def _opening(started: ScoringStarted) -> Iterator[Text]:
    name, limits = visible(shown(started.target.solution)), started.limits
    count = plural(len(started.names), "seed")
    yield Text.assemble((name, "bold"), f"  {count}, scored by {visible(shown(started.scorer))}")
    better = "more" if started.objective.name == "max" else "less"
    limit = f"the time limit is {limits.cpu_seconds:g} s"
    if "time_limit" not in limits.stated:
        limit = f"no time limit is known, so it is {limits.cpu_seconds:g} s (-t sets it)"
    yield plain(f"{better} is better ({started.objective.origin}); {limit}", "dim")


def _cells(seed: SeedScored) -> Sequence[Text | str]:
    result, relative = seed.result, seed.relative
    return (
        visible(result.case.name),
        badge(result.verdict),
        _number(seed.score),
        Text(_number(seed.best), "dim"),
        Text(_percent(relative), "green" if relative and relative > 1 else ""),
        seconds(result.execution.cpu_seconds) if result.execution else "",
    )


def _conclusion(scored: Scored, width: int) -> Iterator[Text]:
    failed = [seed.result for seed in scored.seeds if seed.score is None]
    for result in failed[-1:] if scored.unsound else failed[:1]:
        yield Text()
        yield from failed_case(result, result.case.name, width)
        yield _fact("input", shown(result.case.input))
    if not scored.folder:
        yield Text("\nIt could not be judged, so this attempt is not kept.")
        return
    yield Text()
    for verdict in dict.fromkeys(result.verdict for result in failed):
        names = [result.case.name for result in failed if result.verdict is verdict]
        more = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
        named = visible(" ".join(names[:MOST_NAMED]))
        yield _fact("failed", Text.assemble(badge(verdict), " on ", named, more))
    yield from _figures(scored)
    yield _fact("outputs", shown(scored.outputs))
    yield _fact("kept in", shown(scored.folder))
    yield Text()
    verdict = failed[0].verdict if failed else Verdict.AC
    tally = f"{len(scored.attempt.scores):,} of {plural(len(scored.seeds), 'seed')} scored"
    yield Text.assemble(badge(verdict), f"  attempt {scored.attempt.number}: {tally}")
    if scored.duel:
        yield _duel(scored.duel)


def _figures(scored: Scored) -> Iterator[Text]:
    scores = scored.attempt.scores
    if not scores:
        return
    without = "" if scored.ok else f", without the {len(scored.seeds) - len(scores):,} that failed"
    yield _fact("mean", f"{_number(mean(scores))}{without}")
    ranked = sorted(
        (seed.relative, seed.result.case.name) for seed in scored.seeds if seed.relative
    )
    if ranked:
        records = sum(relative > 1 for relative, _ in ranked)
        share = _percent(mean(relative for relative, _ in ranked))
        yield _fact("of best", f"{share} on {plural(len(ranked), 'seed')}; {records:,} beat it")
        worst = [f"{name} ({_percent(relative)})" for relative, name in ranked if relative < 1]
    else:
        by_score = sorted((s.score, s.name) for s in scored.attempt.seeds if s.score is not None)
        order = by_score if scored.attempt.objective == "max" else reversed(by_score)
        worst = [f"{name} ({_number(score)})" for score, name in order]
    if worst:
        yield _fact("worst", ", ".join(worst[:WORST_SEEDS]))
    results = (seed.result for seed in scored.seeds)
    cpu, name = max(
        (each.execution.cpu_seconds, each.case.name) for each in results if each.execution
    )
    yield _fact("slowest", f"{name} ({seconds(cpu)})")


def _duel(duel: Duel) -> Text:
    words, style = _OUTCOMES[duel.outcome]
    tally = f"won {duel.wins:,}, lost {duel.losses:,}, tied {duel.ties:,}"
    detail = f": {duel.change:+.2%} a seed; {tally}"
    if duel.outcome == "same":
        detail = f" on {plural(duel.seeds, 'seed')}"
    elif duel.seeds < FEWEST_SEEDS:
        words = "too few seeds to tell it from"
    else:
        detail += "; p < 0.001" if duel.p_value < 0.001 else f"; p = {duel.p_value:.2g}"
    return Text.assemble((f"{words} attempt {duel.against}", style), detail)


def _attempts(listed: Listed) -> Iterator[Text]:
    widths = (-4, 11, -5, -6, -15, -8, 200)
    yield Text(row(("", "when", "seeds", "failed", "mean", "of best", ""), widths).plain, "dim")
    for attempt, relative in listed.attempts:
        failed = len(attempt.seeds) - len(attempt.scores)
        cells = (
            str(attempt.number),
            visible(attempt.time[5:16].replace("T", " ")),
            str(len(attempt.seeds)),
            Text(str(failed or ""), "bold red"),
            _number(mean(attempt.scores)),
            _percent(relative),
            visible(f"{attempt.solution}  {attempt.note}"),
        )
        yield row(cells, widths)
    yield plain(f"The means leave out failed seeds. Sources are in {shown(listed.folder)}", "dim")


def _fact(label: str, text: Text | str) -> Text:
    return Text.assemble((f"{label:<9}", "dim"), plain(text) if isinstance(text, str) else text)


def _number(value: float | None) -> str:
    if value is None:
        return ""
    if abs(value) >= 1e12:  # with commas it would not fit its column
        return f"{value:.0f}" if abs(value) < 1e14 else f"{value:.8e}"
    return f"{value:,.0f}" if abs(value) >= 1e6 else f"{value:,.7g}"


def _percent(relative: float | None) -> str:
    return "" if relative is None else f"{relative:.2%}" if relative < 100 else f"{relative:.0f}x"
