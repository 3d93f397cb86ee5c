import numpy as np
import pytest

from depthcount.counting.camera import Camera, Lens, Pose
from depthcount.sources.simulator.raster import NO_SURFACE, STEPS_AT_ONE_METRE, draw
from depthcount.sources.simulator.shapes import box, ellipsoid, join, placed, rod

CAMERA = Camera(Lens(160, 120, 580), Pose(2.6, 40, 12))
ROW, COLUMN = np.mgrid[:120, :160]


def render(parts):
    steps, surfaces = np.zeros((120, 160), np.float32), np.full((120, 160), NO_SURFACE, np.int16)
    draw(parts, 0, CAMERA, steps, surfaces)
    return STEPS_AT_ONE_METRE / np.maximum(steps, 1e-6), surfaces


def march(is_inside):
    """The slow, obvious way: step along every ray until it is inside the solid."""
    metres = np.full(ROW.shape, np.inf)
    for ahead in np.arange(3.6, 1.0, -0.01):
        metres[is_inside(CAMERA.to_floor(COLUMN, ROW, ahead))] = ahead
    return metres


def in_rod(points):
    start, span = np.array([-0.4, 1.8, 0.5]), np.array([0.7, 0.4, 0.8])
    share = np.clip((points - start) @ span / (span @ span), 0, 1)
    return np.linalg.norm(points - start - share[..., None] * span, axis=-1) < 0.2


def in_ellipsoid(points):
    return np.linalg.norm((points - (0.9, 2, 1)) / (0.6, 0.2, 0.4), axis=-1) < 1


def in_turned_box(points):
    x, y, z = np.moveaxis(points - (0, 2, 0.5), -1, 0)
    return (abs(x + y) < 0.5 * 2**0.5) & (abs(y - x) < 0.2 * 2**0.5) & (abs(z) < 0.5)


@pytest.mark.parametrize(
    ("parts", "is_inside"),
    [
        (rod((-0.4, 1.8, 0.5), (0.3, 2.2, 1.3), 0.2), in_rod),
        (ellipsoid((0.9, 2, 1), (0.6, 0.2, 0.4)), in_ellipsoid),
        (placed(box((-0.5, 0.5), (-0.2, 0.2), (0, 1)), (0, 2), np.pi / 4), in_turned_box),
    ],
)
def test_solids_agree_with_marching_along_the_rays(parts, is_inside):
    (metres, surfaces), marched = render(parts), march(is_inside)
    hit = np.isfinite(marched)
    assert hit.sum() > 500
    assert (hit != (surfaces == 0)).sum() < 0.02 * hit.sum()
    assert np.abs(metres - marched)[hit].max() < 0.011


def test_the_floor_lies_where_the_camera_says_although_it_reaches_behind_the_lens():
    metres, _ = render(box((-30, 30), (-30, 30), (-1, 0)))
    assert np.abs(CAMERA.to_floor(COLUMN, ROW, metres)[..., 2]).max() < 0.001


def test_the_nearer_part_wins_in_either_order():
    near, far = ellipsoid((0, 1.2, 1.6), (0.2, 0.2, 0.2)), ellipsoid((0, 2.4, 0.6), (1, 1, 1))
    assert render(join(near, far))[1][60, 80] == 0
    assert render(join(far, near))[1][60, 80] == 1


def test_what_is_behind_the_lens_is_not_drawn():
    behind = join(ellipsoid((0, -0.5, 3.0), (0.6, 0.6, 0.6)), box((-9, 9), (-2, -1), (0, 9)))
    assert (render(behind)[1] == NO_SURFACE).all()
