"""Accuracy on real sensors, against model-labelled masks. `pytest -s` prints the figures."""

import cv2
import numpy as np
import pytest

from depthcount.evaluation.baselines import Subtractor, to_8_bit
from depthseg import DepthSegmenter

FPS = {"lab-queue": 3, "corridor": 0.85}
EMPTY = {"lab-queue": [*range(9, 25), *range(103, 108)], "corridor": [*range(183, 190)]}


def pictures(folder):
    return [cv2.imread(str(path), cv2.IMREAD_UNCHANGED) for path in sorted(folder.glob("*.png"))]


def f_measure(masks, references):
    hits = errors = 0
    for mask, reference in list(zip(masks, references, strict=True))[5:]:
        hits += np.count_nonzero(mask[reference == 255])
        errors += np.count_nonzero((mask != reference) & (reference != 128))
    return float(2 * hits / (2 * hits + errors))


def peer_scores(frames, references, fps):
    peers = {
        "published": map(DepthSegmenter.as_published(fps).apply, frames),
        "MOG2": map(Subtractor("MOG2").cleaned_mask, map(to_8_bit, frames)),
        "KNN": map(Subtractor("KNN").cleaned_mask, map(to_8_bit, frames)),
    }
    return {peer: round(f_measure(masks, references), 3) for peer, masks in peers.items()}


@pytest.mark.parametrize(("name", "target"), [("lab-queue", 0.99), ("corridor", 0.95)])
def test_masks_have_under_half_the_error_of_the_best_peer(real_data, name, target):
    frames, references = (pictures(real_data / name / part) for part in ("depth", "reference"))
    masks = list(map(DepthSegmenter(FPS[name]).apply, frames))
    ours, theirs = f_measure(masks, references), peer_scores(frames, references, FPS[name])
    stray = np.mean([masks[index] > 0 for index in EMPTY[name]])
    print(f"{name}: F {ours:.4f}, peers {theirs}, {stray:.3%} of empty frames")
    assert ours >= target
    assert 1 - ours <= (1 - max(theirs.values())) / 2
    assert stray <= 0.001


def test_a_time_of_flight_sensor_is_served_as_well(real_data):
    """It has no reference masks, so hindsight makes them: large regions before the empty room."""
    frames = np.array(pictures(real_data / "overhead" / "depth"))
    room = np.median(frames[::9], axis=0)
    references = []
    for frame in frames:
        known = (frame > 0) & (room > 0)
        before = (known & (frame < room - 250)).astype(np.uint8)
        person = cv2.morphologyEx(before, cv2.MORPH_OPEN, np.ones((7, 7), np.uint8))
        rim, nearby = (cv2.dilate(person, np.ones((n, n), np.uint8)) > 0 for n in (9, 61))
        unsure = rim | ~known | (nearby & (frame < room - 80))  # feet and thin limbs
        references.append(np.where(person > 0, 255, 128 * unsure))
    ours = f_measure(map(DepthSegmenter(30).apply, frames), references)
    theirs = peer_scores(frames, references, 30)
    print(f"overhead: F {ours:.4f}, peers {theirs}")
    assert ours >= 0.97
    assert 1 - ours <= (1 - max(theirs.values())) / 2


@pytest.mark.parametrize(
    ("name", "empty", "distance", "gap"),
    [("corridor", range(183, 190), 1500, 50), ("lab-queue", range(9, 25), 3000, 150)],
)
def test_a_slab_cut_into_empty_frames_is_found_and_kept(real_data, name, empty, distance, gap):
    frames = np.array(pictures(real_data / name / "depth"))[empty]
    at_distance = (np.abs(np.median(frames, axis=0) - distance) < 0.1 * distance) & frames.all(0)
    centre = np.argmax(cv2.boxFilter(at_distance.astype(np.float32), -1, (50, 80)))
    row, column = np.unravel_index(centre, at_distance.shape)
    place = np.s_[max(row - 40, 0) : row + 40, max(column - 25, 0) : column + 25]
    assert at_distance[place].mean() > 0.9
    segmenter, shares = DepthSegmenter(fps=30), []
    for index in range(12 * 30 + 1):
        frame = frames[index % len(frames)].copy()
        if index >= 60:
            frame[place][frame[place] > 0] -= gap
        shares.append(np.mean(segmenter.apply(frame)[place] > 0))
    print(f"{name}: slab found {shares[60]:.1%}, at worst {min(shares[60:]):.1%}")
    assert min(shares[60:]) >= 0.9
