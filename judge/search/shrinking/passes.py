"""The shrinking passes, and the order in which they run. `shrinker.py` states their invariants."""

from collections.abc import Callable

from judge.inputs.fields import RecordedInput
from judge.search.shrinking import deleting, lowering
from judge.search.shrinking.shrinker import Shrinker

ShrinkPass = Callable[[Shrinker], None]

# Each is tried only when those before it get no further.
SIZE_PASSES: tuple[ShrinkPass, ...] = (
    deleting.delete_stretches,
    deleting.delete_pairs,
    deleting.leap,
)
VALUE_PASSES: tuple[ShrinkPass, ...] = (
    lowering.lower_everything,
    lowering.flatten_stretches,
    lowering.lower_values,
)


def run_passes(shrinker: Shrinker) -> RecordedInput:
    """Sizes come first, since simple values would leave fewer elements that can be deleted."""

    def helps(shrink_pass: ShrinkPass) -> bool:
        before = shrinker.best
        shrink_pass(shrinker)
        return shrinker.best is not before

    while any(map(helps, SIZE_PASSES)):
        pass
    while True:
        lowered = [helps(shrink_pass) for shrink_pass in VALUE_PASSES]
        if not (any(lowered) and helps(deleting.delete_stretches)):
            return shrinker.best
