import pytest

from depthcount import Config
from depthcount.counting.lines import Lines

DOOR = {"from": [-1, 2], "to": [1, 2], "inside": [0, 3]}


def walk(walker, path, *, leaves=True):
    lines = Lines(Config.model_validate({"lines": {"door": DOOR}}).lines)
    person, events = walker(*path[0]), []
    for offset, place in enumerate(path[1:], 1):
        walker.move(person, *place, offset)
        events += lines.update([person], [])
    return events + lines.update([], [person] * leaves), lines


def ahead(*distances):
    return [(0, y) for y in distances]


@pytest.mark.parametrize(
    ("path", "directions"),
    [
        (ahead(1, 1.5, 2.5, 3), ["in"]),
        (ahead(3, 1, 3), ["out", "in"]),
        (ahead(1, 2.1, 1), []),
        (ahead(1, 2.1, 1.9, 2.1, 1.9, 2.1, 3), ["in"]),
        (ahead(1.9, 2.1), ["in"]),
        (ahead(1, 2.01), []),
        ([(0, 1), (1.5, 1), (1.5, 3), (0, 3)], []),
        ([(1.5, 1), (1.5, 3), (0, 3), (0, 1)], ["out"]),
    ],
)
def test_a_passage_counts_once_when_it_is_complete(walker, path, directions):
    assert [event.direction for event in walk(walker, path)[0]] == directions


def test_someone_who_stands_just_past_the_line_has_not_passed(walker):
    assert walk(walker, ahead(1, 2.1, 2.1), leaves=False)[0] == []


def test_the_event_has_the_time_of_the_passage(walker):
    [event], _ = walk(walker, ahead(1.4, 1.7, 2.1, 2.1, 2.1, 3))
    assert (event.offset, event.line, event.track, event.height) == (1.75, "door", 7, 1.7)


def test_too_few_frames_on_one_side_are_noted(walker):
    assert "door" in walk(walker, ahead(1.9, 2.3, 2.7, 3))[1].hurried
    assert not walk(walker, ahead(1, 1.3, 1.6, 2.3, 2.7, 3))[1].hurried
