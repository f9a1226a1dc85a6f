"""Work in parallel, results in order, and the turn that a retry takes alone."""

import threading
from itertools import count, islice

import pytest

from judge.engine.pool import Pool
from judge.engine.session import Session


@pytest.fixture
def pool():
    yield (pool := Pool(2))
    pool.close()


def test_results_keep_their_order_though_the_first_ends_last(pool):
    second_done = threading.Event()

    def work(item):
        if item == 0:
            assert second_done.wait(30)
        second_done.set()
        return item

    assert list(pool.map(work, range(5))) == [0, 1, 2, 3, 4]


def test_endless_items_are_drawn_only_a_little_ahead(pool):
    numbers = count()
    assert list(islice(pool.map(str, numbers, ahead=3), 2)) == ["0", "1"]
    assert next(numbers) == 4


def test_an_error_reaches_the_reader_in_its_place(pool):
    results = pool.map(lambda item: 6 // item, [2, 0, 3])
    assert next(results) == 3
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_a_turn_alone_waits_for_the_others():
    entered = threading.Event()

    def alone():
        with session.turn(alone=True):
            entered.set()

    with Session(jobs=2) as session:
        thread = threading.Thread(target=alone)
        with session.turn():
            thread.start()
            assert not entered.wait(0.3)
        thread.join()
    assert entered.is_set()
