import json
from datetime import datetime, timedelta

import pytest

from depthcount import Config
from depthcount.control import peers
from depthcount.control import rooms as module
from depthcount.control.counts import Counts
from depthcount.control.rooms import Rooms
from depthcount.counting.state import Occupancy

NOON = datetime(2027, 1, 16, 12)


def shop(doors, counts=None, **keys):
    config = {
        "device": {"id": "hall"},
        "zones": {"floor": {"polygon": [[0, 0], [1, 0], [1, 1]]}},
        "lines": {"door": {"from": [0, 0], "to": [1, 0], "inside": [0, 1]}},
        "rooms": {"shop": {"doors": doors, **keys}},
    }
    rooms = Rooms(counts or Counts(epoch="own"), Config.model_validate(config))
    rooms.see(Occupancy(0, False, {"floor": 0}))
    return rooms


def tell(rooms, box, entered, left, epoch="first", people=0):
    state = {"epoch": epoch, "people": people, "lines": {"door": {"in": entered, "out": left}}}
    rooms.hear(box, "state", json.dumps(state).encode())
    rooms.hear(box, "availability", b"online")
    return rooms.people["shop"]


def test_a_room_is_the_sum_of_the_changes_at_its_doors():
    rooms = shop(["door", "back/door", "-stairs/door"])
    assert tell(rooms, "back", 500, 100) is None
    assert tell(rooms, "stairs", 7, 7) == 0
    rooms.cross("door", "in")
    assert tell(rooms, "back", 503, 101) == 3
    assert tell(rooms, "stairs", 8, 12) == 7


def test_a_missed_entry_does_not_hide_the_next():
    rooms = shop(["door"])
    for direction in ("out", "in"):
        rooms.cross("door", direction)
    assert rooms.people == {"shop": 1}


@pytest.mark.parametrize(("delay", "expected"), [(0.5, 0), (module.OVERTAKING, 1)])
def test_an_exit_may_overtake_its_entry_but_not_for_long(delay, expected):
    rooms = shop(["door", "back/door"])
    tell(rooms, "back", 0, 0)
    rooms.cross("door", "out")
    for seconds in (0, delay):
        rooms.tick(seconds, NOON)
        assert rooms.people == {"shop": 0}
    assert tell(rooms, "back", 1, 0) == expected


def test_exits_wait_for_the_entries_at_an_offline_door():
    rooms = shop(["door", "back/door"])
    tell(rooms, "back", 0, 0)
    rooms.hear("back", "availability", b"offline")
    rooms.cross("door", "out")
    for seconds in (0, 1000):
        rooms.tick(seconds, NOON)
    assert rooms.people == {"shop": None}
    assert tell(rooms, "back", 3, 0) == 2


@pytest.mark.parametrize(
    "loss",
    [
        lambda rooms: rooms.lose_peers(),
        lambda rooms: rooms.see(Occupancy(None, None, {})),
        lambda rooms: tell(rooms, "back", 1, 0, people=None),
        lambda rooms: rooms.hear("back", "state", b'{"epoch": "first", "lines": {}}'),
        lambda rooms: rooms.hear("back", "state", b"[" * 10_000),
        lambda rooms: tell(rooms, "back", -1, "many"),
    ],
)
def test_a_room_is_unknown_while_a_door_is_not_watched(loss):
    rooms = shop(["door", "back/door"])
    assert tell(rooms, "back", 0, 0) == 0
    loss(rooms)
    assert rooms.people == {"shop": None}


def test_new_old_and_replayed_totals_count_once():
    rooms = shop(["back/door"])
    tell(rooms, "back", 10, 0)
    assert tell(rooms, "back", 12, 0) == 2
    assert tell(rooms, "back", 11, 0) == 2
    assert tell(rooms, "back", 1, 0, epoch="second") == 3
    assert tell(rooms, "back", 13, 0) == 4


def test_what_passed_while_the_owner_was_down_is_added():
    counts = Counts(epoch="own")
    tell(shop(["back/door"], counts), "back", 10, 0)
    restored = Counts.model_validate_json(counts.model_dump_json())
    assert tell(shop(["back/door"], restored), "back", 15, 1) == 4


@pytest.mark.parametrize(
    ("hours", "resets"),
    [
        pytest.param([0, 14, 15, 16, 39], [15, 39], id="each day"),
        pytest.param([0, 100], [100], id="missed while off"),
        pytest.param([0, 15.2, 14.3, 15.2], [15.2], id="an hour repeats"),
        pytest.param([9000, 0, 15], [15], id="the clock was far ahead"),
    ],
)
def test_the_daily_reset(hours, resets):
    rooms, seen = shop(["door"], reset_at="03:00"), []
    for hour in hours:
        rooms.set("shop", 4)
        rooms.tick(0, NOON + timedelta(hours=hour))
        seen += [hour] * (rooms.people["shop"] == 0)
    assert seen == resets


@pytest.mark.parametrize(
    ("entered", "view", "expected"),
    [
        pytest.param(5, 0, 1, id="its passages undo the reset"),
        pytest.param(0, 0, 0, id="it counted nothing"),
        pytest.param(5, None, 5, id="this box missed passages too"),
    ],
)
def test_a_reset_while_another_box_is_not_heard(entered, view, expected):
    rooms = shop(["door", "back/door"], reset_at="03:00")
    tell(rooms, "back", 0, 0)
    rooms.tick(0, NOON)
    rooms.lose_peers()
    rooms.set("shop", 1)
    for _ in range(entered):
        rooms.cross("door", "out")
    rooms.see(Occupancy(view, None, {}))
    rooms.tick(1, NOON + timedelta(days=1))
    rooms.see(Occupancy(0, False, {}))
    assert tell(rooms, "back", entered, 0) == expected
    rooms.tick(2, NOON + timedelta(days=1))
    rooms.lose_peers()
    assert tell(rooms, "back", entered + 1, 0) == expected + 1


@pytest.mark.parametrize(
    ("door", "warning"), [("bakc/door", "bakc is not heard"), ("back/dor", "has no line dor")]
)
def test_a_misspelt_door_is_reported_after_a_while(door, warning):
    rooms = shop([door, "back/door"])
    tell(rooms, "back", 0, 0, people=None)
    rooms.tick(0, NOON)
    assert rooms.absences.warnings == ()
    rooms.tick(peers.PATIENCE, NOON)
    assert [warning in text for text in rooms.absences.warnings] == [True]


@pytest.mark.parametrize(
    ("keys", "expected"), [({}, 5), ({"in_view": True}, 2), ({"in_view": True, "zone": "floor"}, 1)]
)
def test_a_steady_view_corrects_a_room_that_it_covers(keys, expected):
    rooms = shop(["door"], **keys)
    rooms.set("shop", 5)
    for seconds, people in [(0, 0), (9, 2), (18, 2)]:
        rooms.see(Occupancy(people, False, {"floor": people // 2}))
        rooms.tick(seconds, NOON)
        assert rooms.people == {"shop": 5}
    rooms.tick(19, NOON)
    assert rooms.people == {"shop": expected}
