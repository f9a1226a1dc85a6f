"""What a search can take its inputs from, and what follows from that for a find."""

from functools import cached_property

from judge.engine.building import build_helper
from judge.inputs.extremes import Shape
from judge.inputs.shapes import shapes_for
from judge.search.finding import Find
from judge.search.providers import Candidate
from judge.search.providers.constants import source_text
from judge.search.providers.generated import GeneratorProgram
from judge.search.providers.large import SELDOM_TELLING
from judge.search.trial import Failed
from judge.search.trying import Trier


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
        return sorted(shapes, key=lambda shape: shape.name in SELDOM_TELLING)

    def find(self, failed: Failed, candidate: Candidate) -> Find:
        if candidate.is_generated:
            origin = f"generator seed {candidate.seed}"
            return Find.of(failed)._replace(origin=origin, generator_seed=candidate.seed)
        return self._trier.find_of(failed)._replace(
            origin=candidate.shape and f"the largest input of the shape '{candidate.shape}'",
            is_full_size=bool(candidate.shape) or not candidate.is_large,
        )
