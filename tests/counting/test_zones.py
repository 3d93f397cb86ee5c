import cv2
import numpy as np

from depthcount import Config
from depthcount.counting.shapes import Outlines
from depthcount.counting.zones import Zones

SQUARE = [[0, 0], [1, 0], [1, 1], [0, 1]]


def settings(**delays):
    return Config.model_validate({"zones": {"desk": {"polygon": SQUARE, **delays}}}).zones


def counts(walker, zones, xs):
    """One place a second, after a moment with nobody."""
    zones.update([], -1.0)
    person, seen = walker(xs[0], 0.5), []
    for offset, x in enumerate(xs):
        walker.move(person, x, 0.5, float(offset))
        seen.append(zones.update([person], float(offset))["desk"])
    return seen


def test_someone_on_the_edge_does_not_flicker(walker):
    xs = [-1, 0.05, -0.05, 0.2, -0.05, 0.05, -0.2]
    assert counts(walker, Zones(settings()), xs) == [0, 0, 0, 1, 1, 1, 0]


def test_walking_past_does_not_occupy_a_zone_with_an_on_delay(walker):
    xs = [-1, 0.5, 0.5, -1, 0.5, 0.5, 0.5, -1]
    assert counts(walker, Zones(settings(on_delay=2)), xs) == [0, 0, 0, 0, 0, 0, 1, 0]


def test_an_off_delay_holds_the_zone(walker):
    assert counts(walker, Zones(settings(off_delay=2.5)), [0.5, -1, -1, -1]) == [1, 1, 1, 0]


def test_new_settings_do_not_empty_an_occupied_zone(walker):
    people = [walker(0.5, 0.5), walker(0.2, 0.2)]
    before = Zones(settings(on_delay=5, off_delay=5))
    assert before.update(people, 0.0) == {"desk": 2}
    assert Zones(settings(off_delay=9), before).update([], 8.0) == {"desk": 1}


def test_depths_in_a_polygon_equal_opencvs():
    ell = [[0, 0], [2, 0], [2, 1], [1, 1], [1, 3], [-0.5, 2]]
    areas = Config.model_validate({"ignore": {"a": {"polygon": ell}, "b": {"polygon": SQUARE}}})
    places = np.random.default_rng(0).uniform(-1, 4, (300, 2))
    expected = [
        [cv2.pointPolygonTest(np.float32(polygon), tuple(place), True) for polygon in (ell, SQUARE)]
        for place in places
    ]
    np.testing.assert_allclose(Outlines(areas.ignore.values()).depths(places), expected, atol=1e-5)
