"""`as_published` against a slow and obvious rendering of the paper."""

import cv2
import numpy as np
import pytest

from depthseg import DepthSegmenter

CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


class NaivePixel:
    def __init__(self):
        self.mean = None
        self.holes = self.frames_since_run = self.frames_on_contour = 0
        self.constant_hole = False

    def is_foreground(self, reading, fps):
        self.holes = self.holes + 1 if reading == 0 else 0
        self.frames_since_run = 0 if self.holes >= 80 else self.frames_since_run + 1
        if self.holes >= 80:
            self.constant_hole = True
        elif self.constant_hole and self.frames_since_run >= 300:
            self.constant_hole, self.mean = False, None
        if reading == 0:
            return False
        if self.constant_hole:
            return True
        if self.mean is None:
            self.mean = reading
        margin = 3.5 * 0.0015 * self.mean**2
        if reading < self.mean - margin:
            return True
        if reading <= self.mean + margin:
            self.mean = 0.99 * self.mean + 0.01 * reading
            return False
        receding = reading <= self.mean + margin + 30 / 3.6 / fps
        self.mean = reading
        return receding


def naive_masks(frames, fps):
    random = np.random.default_rng(0)
    pixels = {place: NaivePixel() for place in np.ndindex(frames[0].shape)}
    for frame in frames:
        mask = np.zeros(frame.shape, np.uint8)
        for place, pixel in pixels.items():
            mask[place] = 255 * pixel.is_foreground(frame[place] / 1000, fps)
        lengths = {}
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            for column, row in contour[:, 0]:
                lengths[row, column] = max(lengths.get((row, column), 0), len(contour))
        for place, pixel in pixels.items():
            pixel.frames_on_contour = pixel.frames_on_contour + 1 if place in lengths else 0
            if pixel.frames_on_contour > 10 and random.random() < 1 / lengths[place]:
                pixel.mean = frame[place] / 1000
        yield cv2.medianBlur(cv2.morphologyEx(mask, cv2.MORPH_OPEN, CROSS), 7)


def eventful_frames(seed):
    """Blocks that are near, far, a little farther or holes, for short and for long spells."""
    random = np.random.default_rng(seed)
    frames = np.full((520, 16, 30), 2000.0)
    for _ in range(25):
        start, row, column = random.integers(0, (500, 8, 22))
        spell = slice(start, start + random.choice([1, 5, 40, 100]))
        frames[spell, row : row + 9, column : column + 9] = random.choice([0, 1200, 2150, 4000])
    frames[:90, :, :10] = 0
    return ((frames + random.normal(0, 8, frames.shape)) * (frames > 0)).astype(np.uint16)


@pytest.mark.parametrize(("seed", "fps"), [(0, 30), (1, 30), (2, 5)])
def test_equals_its_naive_twin(seed, fps):
    frames = eventful_frames(seed)
    segmenter = DepthSegmenter.as_published(fps=fps)
    masks = np.array([segmenter.apply(frame) for frame in frames])
    assert 0.05 < masks.mean() / 255 < 0.95
    np.testing.assert_array_equal(masks, list(naive_masks(frames, fps)))


def test_a_constant_hole_starts_afresh_after_300_frames():
    segmenter = DepthSegmenter.as_published()
    for _ in range(80):
        segmenter.apply(np.zeros((20, 20), np.uint16))
    found = [segmenter.apply(np.full((20, 20), 2000, np.uint16)).all() for _ in range(302)]
    assert found == [True] * 299 + [False] * 3
