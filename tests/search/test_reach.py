from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from judge.search.reach import Gear, Reach

SIZE, GUILTY, INNOCENT = (1,), (2,), (3,)


@settings(max_examples=15)
@given(st.integers(0, 1000), st.sampled_from([SIZE, GUILTY]))
def test_the_caps_settle_on_the_place_that_costs_time(seed, slow_in):
    random, reach, answered = Random(seed), Reach(), []
    for turn in range(600):
        caps = reach.caps(Gear.QUICK, random)
        wanted = {
            site: random.randint(1, 10 ** random.randint(1, 18)) for site in (GUILTY, INNOCENT)
        }
        wanted[SIZE] = random.randint(1, 250)
        peaks = {
            site: min(peak, caps.get(site, peak)) if turn else 2 for site, peak in wanted.items()
        }
        steps = 2 ** peaks[SIZE] if slow_in == SIZE else peaks[GUILTY]
        needed, patience = 0.001 + steps * 1e-6, reach.patience(Gear.QUICK, 0)
        reach.learn(peaks, min(needed, patience), needed < patience, 0)
        answered += [peaks] if needed < patience else []
    assert len(answered) > 500
    assert max(peaks[INNOCENT] for peaks in answered) > 10**15
    assert max(peaks[slow_in] for peaks in answered) >= (9 if slow_in == SIZE else 2000)
