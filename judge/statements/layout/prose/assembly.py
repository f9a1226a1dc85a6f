"""Combinations of the clauses' readings as layouts, cheapest first."""

from collections import deque
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import islice

from judge.statements.language.sentences import Sentence
from judge.statements.layout.prose.clauses import read_slots
from judge.statements.layout.prose.naming import name_values, names_of_values
from judge.statements.layout.prose.steps import (
    TO_THE_END,
    Line,
    Repeat,
    Slot,
    Step,
    Tuples,
    Value,
    When,
)
from judge.statements.shape import Branch, Choice, Item, Loop, Variable

_MOST_COST = 4
_MOST_LAYOUTS = 800


def prose_layouts(sentences: Sequence[Sentence], forms: Choice | None) -> Iterator[list[Item]]:
    """`forms` are the kinds of query that the statement lists."""
    spoken = list(map(names_of_values, sentences))
    tried: set[tuple[object, ...]] = set()
    for steps in islice(_cheapest_first(read_slots(sentences)), _MOST_LAYOUTS):
        for items in _layouts(steps, forms):
            if (outline := _outline(items)) not in tried:
                tried.add(outline)
                name_values(items, spoken)
                yield items


def _cheapest_first(slots: list[Slot]) -> Iterator[tuple[Step, ...]]:
    for cost in range(_MOST_COST + 1):
        yield from _costing(cost, slots)


def _costing(cost: int, slots: list[Slot]) -> Iterator[tuple[Step, ...]]:
    if not slots:
        yield from [()] if cost == 0 else []
        return
    for reading in slots[0]:
        if reading.cost <= cost:
            for rest in _costing(cost - reading.cost, slots[1:]):
                yield reading.steps + rest


def _layouts(steps: tuple[Step, ...], forms: Choice | None) -> Iterator[list[Item]]:
    if forms and _put_forms(items := _assembled(deque(steps)), forms):
        yield items
    yield _assembled(deque(steps))


def _outline(items: list[Item]) -> tuple[object, ...]:
    """Equal for layouts that are the same."""
    parts: list[object] = []
    for item in items:
        if isinstance(item, Variable):
            parts.append((item.name, item.count, item.sentence))
        elif isinstance(item, Loop):
            parts.append((item.count, _outline(item.body)))
        else:
            parts += [(branch.head, _outline(branch.body)) for branch in item.branches]
    return tuple(parts)


def _assembled(steps: deque[Step], span: int = TO_THE_END) -> list[Item]:
    """Takes `span` lines or loops from the front of the steps."""
    items: list[Item] = []
    while steps and span:
        if isinstance(steps[0], When):  # the first word of a query needs no line of its own
            steps.appendleft(Line((Value(steps[0].selector),), -1))
        step = steps.popleft()
        if isinstance(step, Line):
            items += _line_items(step)
            _add_branches(items, steps)
        elif isinstance(step, Repeat):
            items.append(Loop(step.times, _assembled(steps, step.span), cases=step.cases))
        span -= 1
    return items


def _line_items(line: Line) -> list[Item]:
    items: list[Item] = []
    for place, value in enumerate(line.values, 1):
        if isinstance(value, Tuples):
            columns = (Variable(n, sentence=line.sentence, ends_line=False) for n in value.names)
            items.append(Loop(value.size, list(columns)))
        else:
            variable = Variable(value.name, value.size, value.first, value.kind, line.sentence)
            variable.ends_line = place == len(line.values)
            items.append(variable)
    return items


def _add_branches(items: list[Item], steps: deque[Step]) -> None:
    """If conditions on the last value follow, it becomes the first word of a query."""
    selector = items[-1]
    if not (isinstance(selector, Variable) and selector.count is None):
        return
    branches: dict[str, Branch] = {}
    while steps and isinstance(when := steps[0], When) and when.selector in ("", selector.family):
        steps.popleft()
        line = steps.popleft() if steps and isinstance(steps[0], Line) else None
        for head in when.heads:
            branch = branches.setdefault(head, Branch(head, []))
            branch.body += _line_items(line) if isinstance(line, Line) else []
    if len(branches) > 1 and any(branch.body for branch in branches.values()):
        items[-1] = Choice(list(branches.values()))


def _put_forms(items: list[Item], forms: Choice) -> bool:
    """The forms take the place of the last loop's lines, and of what was read after them."""
    loops = [item for item in items if isinstance(item, Loop)]
    if not loops:
        return False
    last = loops[-1]
    if not (last.cases and _put_forms(last.body, forms)):
        last.body, last.cases = [deepcopy(forms)], False
    del items[items.index(last) + 1 :]
    return True
