"""Time and memory against size, as bars with the limits marked."""

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from judge.model import MIB
from judge.report.tables import pressure
from judge.report.text import mebibytes, row, seconds, visible
from judge.search.growth import Growth, Reading, Trend

_MOST_ROWS, _FEWEST_ROWS = 6, 2
_VISIBLE = 0.02  # of a limit
_AMOUNT = 9
_WIDEST_BAR, _NARROWEST_BAR = 30, 4
_BEYOND = 3  # columns after the limit's mark
_LONGEST_ESTIMATE = 10**6  # times the limit


def chart(growth: Growth, width: int) -> Iterator[Text]:
    limits, last = growth.limits, growth.readings[-1]
    label = max(len(f"{growth.bound:,}"), min(12, len(growth.variable)))
    bar = (width - label - 2 * (_AMOUNT + _BEYOND + 5)) // 2
    bar = max(_NARROWEST_BAR, min(_WIDEST_BAR, bar))
    widths = [-label, *(-_AMOUNT, bar + 1 + _BEYOND) * 2]
    marks = (f"{limits.cpu_seconds:g} s", f"{limits.memory_bytes / MIB:g} MiB")
    time_mark, memory_mark = (f"{mark} │".rjust(bar + 1) for mark in marks)
    titles = (visible(growth.variable), "time", time_mark, "memory", memory_mark)
    yield row([Text(title, "dim") for title in titles], widths)
    for reading in _telling(growth)[-_MOST_ROWS:]:
        cells: list[Text | str] = [
            f"{reading.size:,}",
            seconds(reading.seconds),
            _bar(reading.seconds / limits.cpu_seconds, bar, "■"),
            mebibytes(reading.memory_bytes),
            _bar(reading.memory_bytes / limits.memory_bytes, bar, "■"),
        ]
        note = [] if reading.finished else [Text(reading.verdict, "red")]
        yield Text(" ").join([row(cells, widths), *note])
    if last.size < growth.bound and growth.time:
        share = growth.time.at_bound / limits.cpu_seconds
        estimate = Text(f"~{_duration(growth.time.at_bound)}" if share < 10_000 else "", "dim")
        yield row([f"{growth.bound:,}", estimate, _bar(share, bar, "·")], widths[:3])


def _telling(growth: Growth) -> tuple[Reading, ...]:
    """The first readings show only the cost of a start, and its jitter."""
    first, limits = growth.readings[0], growth.limits
    for place, reading in enumerate(growth.readings[:-_FEWEST_ROWS]):
        slower = (reading.seconds - first.seconds) / limits.cpu_seconds
        larger = (reading.memory_bytes - first.memory_bytes) / limits.memory_bytes
        if max(slower, larger) >= _VISIBLE:
            return growth.readings[place:]
    return growth.readings[-_FEWEST_ROWS:]


def conclusions(growth: Growth) -> Iterator[Text]:
    variable, limits = visible(growth.variable), growth.limits
    at = f"at {variable} = {growth.bound:,}"
    extrapolated = growth.readings[-1].size < growth.bound or not growth.readings[-1].finished
    if not growth.time:
        slow = max(reading.seconds for reading in growth.readings) > limits.cpu_seconds
        yield Text(f"time {'rises too abruptly' if slow else 'rises too little'} to name a trend")
    for what, trend, limit, spelled in (
        ("time", growth.time, limits.cpu_seconds, _duration),
        ("memory", growth.memory, limits.memory_bytes, mebibytes),
    ):
        if not trend:
            continue
        share = trend.at_bound / limit
        line = Text.assemble(f"{what} is ", (trend.name, "bold"), f" {_law(trend, variable)}")
        if share > _LONGEST_ESTIMATE:
            line.append(f": far beyond the limit {at}", "red")
        elif extrapolated:
            times = f", {share:,.0f} times the limit" if share >= 2 else ""
            line.append(f": about {spelled(trend.at_bound)} {at}{times}", pressure(share))
        yield line
    if growth.time and growth.input and growth.input.exponent > 1.5:
        yield Text(f"the input itself grows like {growth.input.formula(variable)}", "dim")


def growth_record(growth: Growth) -> dict[str, Any]:
    def trend_record(trend: Trend | None) -> dict[str, Any] | None:
        return trend and {
            "name": trend.name,
            "exponent": round(trend.exponent, 2),
            "at_bound": round(trend.at_bound, 3),
        }

    return {
        "shape": growth.shape,
        "variable": growth.variable,
        "bound": growth.bound,
        "time": trend_record(growth.time),
        "memory": trend_record(growth.memory),
        "readings": [
            {
                "size": reading.size,
                "verdict": reading.verdict,
                "cpu_seconds": round(reading.seconds, 4),
                "memory_bytes": reading.memory_bytes,
            }
            for reading in growth.readings
        ],
    }


def _law(trend: Trend, variable: str) -> str:
    return f"({trend.formula(variable)}; exponent {trend.exponent:.1f})"


def _bar(share: float, width: int, block: str) -> Text:
    filled = min(round(min(share, 2) * width), width + _BEYOND)
    style = pressure(share) or "green"
    beyond = max(filled - width, share > 1)
    return Text.assemble(
        ((block * filled)[:width].ljust(width), style), "│", (block * beyond, style)
    )


def _duration(time: float) -> str:
    for unit, size in (("days", 86_400), ("hours", 3600), ("min", 60)):
        if time >= 3 * size:
            return f"{time / size:,.0f} {unit}"
    return f"{time:.0f} s" if time >= 10 else f"{time:.1f} s"
