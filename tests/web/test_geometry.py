from math import atan, radians, tan

import numpy as np
import pytest

from depthcount.config import Config
from depthcount.counting.camera import Camera, Lens, Pose
from depthcount.drawing.overhead import Extent, overhead
from depthcount.web.areas import covered_areas
from depthcount.web.plan import plan
from depthcount.web.projection import of_picture

LENS = Lens(320, 240, 580)


def applied(matrix, point):
    *place, scale = np.array(matrix) @ (*point, 1)
    assert scale > 0
    return np.array(place) / scale


@pytest.mark.parametrize("pose", [Pose(2.5, 35), Pose(3, 90), Pose(2, 20, -15)])
def test_the_matrices_agree_with_the_camera(pose):
    camera = Camera(LENS, pose)
    projection = of_picture(camera)
    for point in [(0.3, 1.2, 0), (-1, 3, 1.7)]:
        pixel = camera.to_picture(point)[:2] + 0.5
        assert applied(projection["to_view"], point) * (320, 240) == pytest.approx(pixel)
    seen = applied(projection["to_view"], (0.3, 1.2, 0))
    assert applied(projection["to_floor"], seen) == pytest.approx((0.3, 1.2))


def test_heads_are_covered_as_far_as_the_top_of_the_picture_reaches():
    areas = covered_areas(Camera(LENS, Pose(2.5, 40)))
    reach = {name: max(y for _, y in outlines[0]) for name, outlines in areas.items()}
    assert reach["heads"] == pytest.approx(0.9 / tan(radians(40) - atan(240 / 580)), abs=0.05)
    assert reach["bodies"] > reach["heads"] + 1


def test_the_plan_reaches_places_that_are_out_of_view():
    corners = [[-20, -3], [-19, -3], [-19, 9]]
    drawn = plan(Config.model_validate({"zones": {"yard": {"polygon": corners}}}), None)
    for corner in [*corners, (0, 0)]:
        assert (abs(applied(drawn["projection"]["to_view"], (*corner, 0)) - 0.5) < 0.5).all()
    assert len(drawn["xs"]) <= 12


def test_furniture_shows_on_the_plan_but_floor_and_people_do_not():
    depth, mask = np.full((240, 320), 3000, np.uint16), np.zeros((240, 320), np.uint8)
    depth[20:60, 220:260] = depth[180:220, 60:100] = 2000
    mask[180:220, 60:100] = 255
    picture = overhead(depth, mask, Camera(LENS, Pose(3, 90)), Extent(-2, 1.5, 4, 3))
    rows, columns = np.nonzero(picture[..., 3])
    assert (columns.mean() / 50 - 2, 1.5 - rows.mean() / 50) == pytest.approx(
        (0.55, 0.55), abs=0.03
    )
