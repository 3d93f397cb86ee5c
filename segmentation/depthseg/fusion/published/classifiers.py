"""The two weak classifiers. Each is shown a frame, and then told what to learn from it."""

import cv2
import numpy as np

from depthseg.arrays import Color, Depth
from depthseg.fusion.published.mixture import FRESH_SIGMAS, Flags, Floats, Floor, Mixture
from depthseg.published import NOISE

MILLIMETRES_PER_LEVEL = 8000 / 255
COLOR_FLOOR = Floor(flat=6.0)
DEPTH_FLOOR = Floor(quadratic=NOISE * MILLIMETRES_PER_LEVEL)
MOVED_SIGMAS = 2.5


class ColorClassifier:
    def __init__(self, pixels: int, *, luminance: bool) -> None:
        self._channels = 1 if luminance else 3
        self.mixture = Mixture.empty(pixels, self._channels, COLOR_FLOOR)

    def classify(self, color: Color) -> Floats:
        """The probability of foreground; 0 in the first frame."""
        picture = cv2.cvtColor(color, cv2.COLOR_BGR2YCrCb)[..., : self._channels]
        self.luminance = np.ascontiguousarray(picture[..., 0], np.uint8)
        self._picture = np.ascontiguousarray(picture, np.float64)
        self._features = self._picture.reshape(-1, self._channels)
        self.known = self.mixture.weights[:, 0] > 0
        return self.mixture.foreground_probability(self._features) * self.known

    def learn(self, background: Flags, moved: Flags, rate: float) -> None:
        self.mixture.learn(self._features, background & self.known, rate)
        chosen = np.flatnonzero(moved | ~self.known)
        rows, columns, _ = self._picture.shape
        row, column = np.divmod(chosen, columns)
        down, right = np.indices((3, 3)).reshape(2, 9, 1) - 1
        around = self._picture[
            (row + down).clip(0, rows - 1), (column + right).clip(0, columns - 1)
        ]
        variances = np.maximum(around.var(axis=0), COLOR_FLOOR.flat**2)
        self.mixture.start(chosen, around.mean(axis=0), variances)


class DepthClassifier:
    def __init__(self, pixels: int) -> None:
        self.mixture = Mixture.empty(pixels, 1, DEPTH_FLOOR)

    def classify(self, depth: Depth) -> Floats:
        """The probability of foreground; 0 without a reading or without a model."""
        self._features = depth.reshape(-1, 1) / MILLIMETRES_PER_LEVEL
        self._seen = depth.ravel() != 0
        self.known = self._seen & (self.mixture.weights[:, 0] > 0)
        mean, variance = self.mixture.means[:, 0, 0], self.mixture.variances[:, 0, 0]
        behind = self._features[:, 0] - mean
        self.sigmas_off = np.where(self.known, np.abs(behind) / np.sqrt(variance), np.inf)
        self.receded = self.known & (behind > MOVED_SIGMAS * DEPTH_FLOOR.quadratic * mean**2)
        return np.asarray(self.mixture.foreground_probability(self._features) * self.known)

    def learn(self, background: Flags, moved: Flags, rate: float) -> None:
        self.mixture.learn(self._features, background & self.known, rate)
        chosen = np.flatnonzero(moved | (background & self._seen & ~self.known))
        means = self._features[chosen]
        self.mixture.start(chosen, means, (FRESH_SIGMAS * DEPTH_FLOOR.quadratic * means**2) ** 2)
