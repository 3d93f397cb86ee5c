"""The segmenter's interface."""

import io

import numpy as np
import pytest

from depthseg import DepthSegmenter

WALL = np.full((120, 160), 3000, np.uint16)
VISITED = WALL.copy()
VISITED[30:90, 50:100] = 2000
both = pytest.mark.parametrize("make", [DepthSegmenter, DepthSegmenter.as_published])


def trained(make=DepthSegmenter):
    segmenter = make(fps=30)
    for _ in range(30):
        segmenter.apply(WALL)
    return segmenter


@both
def test_masks_are_0_or_255_and_the_callers_own(make):
    segmenter = trained(make)
    mask = segmenter.apply(VISITED)
    segmenter.apply(WALL)
    assert mask.dtype == np.uint8
    assert set(np.unique(mask)) == {0, 255}
    assert mask[35:85, 55:95].all()


@both
@pytest.mark.parametrize(
    "disguise",
    [
        np.asfortranarray,
        lambda frame: np.repeat(frame, 2, axis=1)[:, ::2],
        lambda frame: np.frombuffer(frame.tobytes(), np.uint16).reshape(frame.shape),
    ],
)
def test_strided_and_read_only_frames_work(make, disguise):
    expected = trained(make).apply(VISITED)
    np.testing.assert_array_equal(trained(make).apply(disguise(VISITED)), expected)


@pytest.mark.parametrize(
    ("frame", "error", "words"),
    [
        (WALL.astype(np.float32), TypeError, "uint16 array of millimetres, not float32"),
        (WALL.astype(np.uint8), TypeError, "not uint8"),
        (None, TypeError, "not NoneType"),
        (WALL[..., None], ValueError, r"shape \(rows, columns\), not \(120, 160, 1\)"),
        (WALL[:0], ValueError, "shape"),
        (WALL[:60], ValueError, "160x60 where 160x120 was expected"),
        (np.zeros((1, 9000), np.uint16), ValueError, "at most 8192"),
    ],
)
def test_wrong_frames_get_clear_errors_and_do_no_harm(frame, error, words):
    segmenter = trained()
    with pytest.raises(error, match=words):
        segmenter.apply(frame)
    assert segmenter.apply(VISITED).any()


@pytest.mark.parametrize("fps", [0, -1, float("nan"), float("inf")])
def test_refuses_a_senseless_frame_rate(fps):
    with pytest.raises(ValueError, match="fps must be"):
        DepthSegmenter(fps=fps)


def test_refuses_a_senseless_offset():
    with pytest.raises(ValueError, match="offset must be"):
        DepthSegmenter().apply(WALL, offset=float("nan"))


@both
@pytest.mark.parametrize("shape", [(1, 1), (2, 70), (70, 2), (37, 129)])
def test_any_size_and_any_readings_are_accepted(make, shape):
    segmenter, random = make(), np.random.default_rng(3)
    for _ in range(40):
        frame = random.choice(np.array([0, 1, 500, 3000, 65535], np.uint16), shape)
        assert not segmenter.apply(frame * 0).any()
        assert segmenter.apply(frame).shape == shape


@both
def test_absorb_and_expose_undo_each_other(make):
    segmenter = trained(make)
    mask = segmenter.apply(VISITED)
    segmenter.absorb(mask, VISITED)
    assert not segmenter.apply(VISITED).any()
    assert segmenter.background()[60, 70] == pytest.approx(2000, abs=5)
    segmenter.expose(mask, VISITED)
    assert segmenter.apply(VISITED)[35:85, 55:95].all()


@both
def test_a_saved_state_carries_on(make):
    original, file = trained(make), io.BytesIO()
    np.savez(file, **original.export_state())
    file.seek(0)
    restored = make()
    restored.restore_state(np.load(file))
    mask = restored.apply(VISITED)
    assert mask.any()
    np.testing.assert_array_equal(mask, original.apply(VISITED))


def test_a_foreign_state_is_refused_and_changes_nothing():
    segmenter = trained()
    with pytest.raises(ValueError, match="not the state of such a segmenter"):
        segmenter.restore_state(trained(DepthSegmenter.as_published).export_state())
    assert segmenter.apply(VISITED).any()


def test_new_settings_keep_the_background_and_a_reset_forgets_it():
    segmenter = trained()
    segmenter.configure(fps=5)
    assert segmenter.apply(VISITED).any()
    segmenter.reset()
    assert not segmenter.apply(VISITED[:100]).any()


@pytest.mark.parametrize(("columns", "stride"), [(150, 1), (320, 2), (512, 3), (641, 4), (1280, 8)])
def test_a_sample_is_the_mask_without_what_the_clean_up_added(columns, stride):
    wall = np.full((61, columns), 3000, np.uint16)
    depth = wall.copy()
    depth[9:, 33:133] = np.where(np.random.default_rng(1).random((52, 100)) < 0.95, 2000, 3000)
    segmenter = DepthSegmenter()
    segmenter.apply(wall)
    seen, middles = segmenter.segment(depth), np.s_[stride // 2 :: stride]
    expected = (seen.mask != 0) & (depth == 2000)
    assert 0 < expected.sum() < np.count_nonzero(seen.mask)
    np.testing.assert_array_equal(seen.sample(), expected[middles, middles])
