from dataclasses import replace

import numpy as np
import pytest

from depthcount.config import Config
from depthcount.counting.camera import Camera, Lens, Pose
from depthcount.counting.events import CrossingEvent
from depthcount.counting.state import Occupancy, Person
from depthcount.drawing import picture
from depthcount.drawing.history import History
from depthcount.pipeline import Result
from support.layouts import flat

# Straight down from 2.9 m, a metre of floor is 200 pixels of the picture.
OVERHEAD = Camera(Lens(320, 240, 580), Pose(2.9, 90))
DEPTH = flat(2900, (240, 320))
EMPTY = Result(
    offset=0.0,
    mask=np.zeros(DEPTH.shape, np.uint8),
    blobs=[],
    people=[],
    events=[],
    occupancy=Occupancy(0, False, {}),
    sight="running",
    camera=OVERHEAD,
    warnings=(),
)
SQUARE = {"polygon": [[-1, -1], [1, -1], [1, 1], [-1, 1]]}


def drawn(result=EMPTY, history=None, **settings):
    config = Config.model_validate(settings)
    return picture.draw_result(DEPTH, result, config, history or History())


def has_ink(image, x, y, ink):
    column, row = round(320 + 200 * x), round(240 - 200 * y)
    around = image[row - 2 : row + 2, column - 2 : column + 2].astype(int)
    return (np.abs(around - ink).max(axis=-1) < 25).any()


def test_the_mask_is_brighter_than_the_rest():
    mask = EMPTY.mask.copy()
    mask[100:140, 100:140] = 255
    image = drawn(replace(EMPTY, mask=mask))
    assert image.shape == (480, 640, 3)
    assert image[240, 240].sum() > 2 * image[400, 400].sum() > 0


def test_areas_lie_on_the_floor_and_show_their_state():
    occupied = replace(EMPTY, occupancy=Occupancy(1, True, {"диван": 1}))
    assert has_ink(drawn(zones={"диван": SQUARE}), 1, 0, picture.EMPTY_ZONE)
    assert has_ink(drawn(occupied, zones={"диван": SQUARE}), 1, 0, picture.OCCUPIED_ZONE)
    assert has_ink(drawn(ignore={"mirror": SQUARE}), 0, 1, picture.IGNORED)


@pytest.mark.parametrize("side", [1, -1])
def test_a_line_points_to_its_inner_side(side):
    image = drawn(lines={"door": {"from": [-1, 0], "to": [1, 0], "inside": [5, side]}})
    assert has_ink(image, 0, 0.2 * side, picture.LINE)
    assert not has_ink(image, 0, -0.2 * side, picture.LINE)


def test_a_line_from_behind_the_lens_is_cut_and_not_mirrored():
    tilted = replace(EMPTY, camera=Camera(OVERHEAD.lens, Pose(2.5, 30)))
    line = {"from": [0.5, -20], "to": [0.5, 5], "inside": [2, 0]}
    rows, columns = np.nonzero((drawn(tilted, lines={"aisle": line}) == picture.LINE).all(axis=-1))
    end_column, end_row, _ = 2 * tilted.camera.to_picture([0.5, 5, 0])
    assert rows.min() == pytest.approx(end_row, abs=3)
    assert columns.min() == pytest.approx(end_column, abs=3)
    assert rows.max() == 479


def test_nothing_is_placed_until_the_floor_is_known():
    unplaced = replace(EMPTY, camera=None)
    assert np.array_equal(drawn(unplaced, zones={"sofa": SQUARE}), drawn(unplaced))


def test_a_person_is_drawn_at_their_head_with_their_trail():
    here = replace(EMPTY, people=[Person(track=1, x=0.5, y=0, height=1.45)])
    changed = (drawn(here, History({1: ((0, 0.5, -1), (1, 0.5, 0))})) != drawn()).any(axis=-1)
    assert changed[232:236, 518:522].any()  # Half as far from the lens, so twice as far out.
    assert changed[340, 420]
    assert not changed[:, :410].any()


def test_history_keeps_totals_but_forgets_old_steps_and_tracks():
    history = History()
    for second in range(10):
        crossing = CrossingEvent(second, "door", "in" if second else "out", 1, 1.7)
        people = [Person(1, second, 0, 1.7)]
        history = history.after(replace(EMPTY, offset=second, people=people, events=[crossing]))
    assert [x for _, x, _ in history.trails[1]] == [6, 7, 8, 9]
    assert history.after(EMPTY) == History({}, {("door", "in"): 9, ("door", "out"): 1})
