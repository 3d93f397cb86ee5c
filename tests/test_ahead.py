import itertools
import threading

import pytest

from depthcount.ahead import consume_behind, map_ahead


def test_results_keep_their_order_when_a_later_one_finishes_first():
    second_done = threading.Event()

    def work(number):
        assert number != 0 or second_done.wait(30)
        second_done.set()
        return number

    assert list(map_ahead(work, range(20), threads=2)) == list(range(20))


def test_an_endless_input_is_read_only_a_little_ahead():
    numbers = itertools.count()
    assert list(itertools.islice(map_ahead(str, numbers, ahead=4), 3)) == ["0", "1", "2"]
    assert next(numbers) <= 3 + 4


def test_a_failure_on_the_other_thread_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        consume_behind(lambda number: 1 / number, [2, 1, 0])
