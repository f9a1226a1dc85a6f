"""What a search can take its inputs from, and what follows from that for a find."""

from functools import cached_property

from judge.engine.building import build_helper
from judge.inputs.extremes import Shape
from judge.inputs.shapes import shapes_for
from judge.search.finding import Find
from judge.search.likeness import Likeness
from judge.search.providers import Candidate
from judge.search.providers.constants import source_text
from judge.search.providers.generated import GeneratorProgram
from judge.search.trial import Failed
from judge.search.trying import Trier

_SELDOM_TELLING = ("all equal, least", "sorted", "reversed")


class Sources:
    """The description and the generator program. A search uses both, if it has both."""

    def __init__(self, trier: Trier) -> None:
        self._trier, judge = trier, trier.judge
        self.generator, self.program = trier.generator, None
        if source := judge.problem.generator:
            built = build_helper(judge.session, source, judge.target.workspace)
            limits, args = judge.problem.limits, trier.brief.generator_args
            self.program = GeneratorProgram(judge.session, built, limits, args)

    @cached_property
    def shapes(self) -> list[Shape]:
        """Of the largest inputs, with the likeliest to tell first."""
        if not self.generator:
            return []
        code = source_text([self._trier.judge.target.solution])
        shapes = shapes_for(self.generator.description, self.generator.structure, code)
        return sorted(shapes, key=lambda shape: shape.name in _SELDOM_TELLING)

    @cached_property
    def likeness(self) -> Likeness | None:
        """It is needed only while a rule is unread."""
        trier = self._trier
        return (
            Likeness(trier.description, trier.samples)
            if trier.description and trier.unread
            else None
        )

    def find(self, failed: Failed, candidate: Candidate) -> Find:
        find = Find.of(failed)
        if candidate.is_generated:
            origin = f"generator seed {candidate.seed}"
            return find._replace(origin=origin, generator_seed=candidate.seed)
        if self.likeness:
            answer = failed.opinion.output if failed.opinion else failed.judged.answer
            find = find._replace(oddities=self.likeness.oddities(candidate.text, answer))
        return find._replace(
            unread=self._trier.unread,
            origin=candidate.shape and f"the largest input of the shape '{candidate.shape}'",
            is_full_size=bool(candidate.shape) or not candidate.is_large,
        )
