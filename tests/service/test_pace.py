"""A slow board, and a clock that jumps."""

import pytest

from depthcount.service import pace
from depthcount.sources.simulator import Simulation, demo_scene
from depthcount.sources.source import Frame

YEAR = 365 * 86400


def test_a_slow_board_says_so_until_it_has_recovered(box, result):
    def warnings_after(dropped_each_second):
        for _ in range(2 * int(pace.WINDOW) + 2):
            box.source.dropped += dropped_each_second
            box.step(result(box.clock.steady))
        return box.status["warnings"]

    box.source.dropped = 5000  # While compiling.
    assert warnings_after(0) == []
    assert warnings_after(1) == [pace.WARNING]
    assert box.status["dropped_frames"] > 5000
    assert warnings_after(0) == []


@pytest.mark.parametrize("jump", [-56 * YEAR, -3600, 10 * YEAR])
def test_a_jump_of_the_clock_disturbs_neither_tracking_nor_totals(make_box, jump):
    box = make_box(demo_scene().settings, scripted=False)
    epoch = box.state["epoch"]
    for frame in map(Simulation(demo_scene(), 160, 120).frame_at, (n / 10 for n in range(90))):
        box.show(Frame(frame.depth, frame.offset), seconds=0.1)
        if box.state["lines"]["door"]["in"]:  # The visitor is in the room.
            box.clock.jump = jump
    events = box.deliver()
    crossings = [event for event in events if event["type"] == "crossing"]
    counts = [event["people"] for event in events if event.get("zone", "") is None]
    assert (counts, len({event["track"] for event in crossings})) == ([0, 1, 0], 1)
    assert (box.state["epoch"], box.state["lines"]["door"]) == (epoch, {"in": 1, "out": 1})
    assert make_box(demo_scene().settings).state["lines"]["door"] == {"in": 1, "out": 1}
