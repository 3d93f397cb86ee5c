"""The rows between scouts: guessed where the scouts agree, and read where they do not."""

import numpy as np
import pytest

from depthseg import DepthSegmenter, find_blobs
from depthseg.bitmask import pack
from depthseg.scouts import DISAGREEMENT, TILE, fill_between

WIDTHS = [160, 320, 512, 640, 1280]


def naive_fill(mask, spacing):
    scouts, filled, read = range(spacing // 2, len(mask), spacing), mask.copy(), set()
    for row in set(range(len(mask))) - set(scouts):
        upper = max((scout for scout in scouts if scout < row), default=scouts[0])
        lower = min((scout for scout in scouts if scout > row), default=scouts[-1])
        lead = (row - upper) - (lower - row)
        filled[row] = mask[upper] * (lead <= 1) | mask[lower] * (lead >= 0)
        differing = np.bincount(np.flatnonzero(mask[upper] != mask[lower]) // TILE)
        read |= {(row, tile) for tile in np.flatnonzero(differing >= DISAGREEMENT)}
    return filled, read


@pytest.mark.parametrize("spacing", [1, 2, 3, 4, 8])
@pytest.mark.parametrize("shape", [(41, 200), (48, 256)])
def test_filling_equals_its_twin(shape, spacing):
    mask = (np.random.default_rng(spacing).random(shape) < 0.3).astype(np.uint8)
    bits = pack(mask)
    spans = fill_between(bits, spacing).tolist()
    filled, read = naive_fill(mask, spacing)
    np.testing.assert_array_equal(bits, pack(filled))
    assert {(row, tile) for row, start, stop in spans for tile in range(start, stop)} == read


@pytest.mark.parametrize("columns", WIDTHS)
def test_a_level_edge_is_found_to_the_row(columns):
    wall = np.full((90, columns), 3000, np.uint16)
    for top in range(20, 28):
        segmenter, depth = DepthSegmenter(), wall.copy()
        depth[top : top + 37, 30:130] = 2000
        segmenter.apply(wall)
        assert np.flatnonzero(segmenter.apply(depth)[:, 80]).tolist() == [*range(top, top + 37)]


@pytest.mark.parametrize("columns", WIDTHS)
def test_every_row_learns(columns):
    segmenter = DepthSegmenter()
    for millimetres in [2000] * 50 + [3000] * 70:
        segmenter.apply(np.full((130, columns), millimetres, np.uint16))
    assert np.abs(segmenter.background() - 3000.0).max() < 5


def test_a_blob_is_as_far_by_its_scouts_as_by_all_its_rows():
    segmenter, depth = DepthSegmenter(), np.full((480, 640), 4000, np.uint16)
    segmenter.apply(depth)
    depth[101:333, 200:300] = np.linspace(1500, 2300, 232)[:, None]
    seen = segmenter.segment(depth)
    [quick], [whole] = seen.blobs(), find_blobs(seen.mask, depth)
    assert quick == whole._replace(distance=pytest.approx(whole.distance, abs=0.01))


@pytest.mark.parametrize("top", range(96, 100))
def test_a_copied_row_does_not_push_a_small_blob_away(top):
    segmenter, depth = DepthSegmenter(), np.full((480, 640), 4000, np.uint16)
    segmenter.apply(depth)
    depth[top : top + 20, 118:138] = 1000
    [blob] = segmenter.segment(depth).blobs()
    assert blob.distance == pytest.approx(1.0, abs=0.05)
