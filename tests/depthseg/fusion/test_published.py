"""The paper's method beside a slow and obvious twin, which has an object for each Gaussian."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
import pytest

from depthseg import FusionSegmenter

LEVEL = 8000 / 255


def depth_noise(levels):
    return 1.5e-6 * (levels * LEVEL) ** 2 / LEVEL


def color_noise(levels):
    return np.full_like(levels, 6.0)


@dataclass
class Gaussian:
    weight: float
    mean: np.ndarray
    sigma: np.ndarray

    def density(self, x):
        return np.prod(
            np.exp(-(((x - self.mean) / self.sigma) ** 2) / 2) / self.sigma / np.sqrt(2 * np.pi)
        )


def probability(gaussians, x):
    uniform = 256.0 ** -len(x)
    return uniform / (uniform + sum(g.weight * g.density(x) for g in gaussians)) if gaussians else 0


def learn(gaussians, x, rate, noise):
    match = next((g for g in gaussians if (abs(x - g.mean) < 2.5 * g.sigma).all()), None)
    if match:
        for g in gaussians:
            g.weight = g.weight * (1 - rate) + rate * (g is match)
        step = min(rate * match.density(x), 1)
        match.mean = (1 - step) * match.mean + step * x
        variance = (1 - step) * match.sigma**2 + step * (x - match.mean) ** 2
        match.sigma = np.maximum(np.sqrt(variance), noise(match.mean))
    else:
        gaussians[0].weight = 1 - rate
        gaussians[1:] = [Gaussian(rate, x, 2.5 * noise(x))]
    gaussians.sort(key=lambda g: -g.weight / np.linalg.norm(g.sigma / noise(g.mean)))


def closeness(edges, row, column):
    near = [
        (y - row) ** 2 + (x - column) ** 2
        for y, x in edges
        if max(abs(y - row), abs(x - column)) <= 5
    ]
    return np.exp(-min(near) / (2 * 2.5**2)) if near else 0


class Twin:
    def __init__(self, shape, classifier, luminance):
        self.classifier, self.channels = classifier, 1 if luminance else 3
        self.pixels = list(product(*map(range, shape)))
        self.colors, self.depths = ({at: [] for at in self.pixels} for _ in range(2))
        self.mask, self.deltas = np.zeros(shape, bool), np.zeros(shape)
        self.frames, self.rules = 0, set()

    def apply(self, depth, bgr):
        self.frames += 1
        ycc = cv2.cvtColor(bgr, cv2.COLOR_BGR2YCrCb)
        color, levels = ycc[..., : self.channels].astype(float), depth[..., None] / LEVEL
        by_depth = np.zeros(depth.shape)
        for at in self.pixels:
            by_depth[at] = probability(self.depths[at], levels[at]) if depth[at] else 0
        edges = [
            np.argwhere(cv2.Canny(np.rint(levels).astype(np.uint8), 10, 30)).tolist(),
            np.argwhere(cv2.Canny(ycc[..., 0].copy(), 40, 120)).tolist(),
        ]
        for at in self.pixels:
            weight = {"color": 1, "depth": 0}.get(self.classifier)
            if weight is None:
                weight = self.color_weight(at, depth, edges, by_depth)
            support = weight * probability(self.colors[at], color[at]) + (1 - weight) * by_depth[at]
            self.mask[at] = support > 1 - support
            self.update(at, levels[at], color)
        return self.mask * np.uint8(255)

    def color_weight(self, at, depth, edges, by_depth):
        near_edges = closeness(edges[0], *at) * closeness(edges[1], *at)
        if not depth[at] or not self.depths[at]:
            rule, weight = "hole", 1
        elif near_edges > 0.1 and (around(by_depth, at, 1) > 0.5).all():
            rule, weight = "interior", 0.1
        elif near_edges > 0.1:
            rule, weight = "edge", min(near_edges, 0.9)
        elif self.mask[at]:
            rule, weight = (
                "recursive",
                0.9 - 0.8 / (1 + np.exp(-1.8 * (self.deltas[at] - 3.3))) ** 2,
            )
        else:
            rule, weight = "plain", 0.1
        self.rules.add(rule)
        return weight

    def update(self, at, level, color):
        rate, moved = max(1 / self.frames, 0.01), False
        self.deltas[at] = np.inf
        if level and self.depths[at] and self.classifier != "color":
            first = self.depths[at][0]
            self.deltas[at] = abs((level - first.mean) / first.sigma).item()
            moved = self.mask[at] and level - first.mean > 2.5 * depth_noise(first.mean)
        if moved:
            self.rules.add("moved")
        if moved or (level and not self.depths[at] and not self.mask[at]):
            self.depths[at] = [Gaussian(1, level, 2.5 * depth_noise(level))]
        elif level and not self.mask[at]:
            learn(self.depths[at], level, rate, depth_noise)
        if moved or not self.colors[at]:
            padded = np.pad(color, ((1, 1), (1, 1), (0, 0)), mode="edge")
            near = around(padded, (at[0] + 1, at[1] + 1), 1).reshape(9, -1)
            self.colors[at] = [Gaussian(1, near.mean(0), np.maximum(near.std(0), 6))]
        elif not self.mask[at]:
            learn(self.colors[at], color[at], rate, color_noise)


def around(picture, at, reach):
    return picture[tuple(slice(max(centre - reach, 0), centre + reach + 1) for centre in at)]


def eventful_frames():
    """A box that is taken away, someone who passes and nears the wall, a shadow, and holes."""
    random = np.random.default_rng(5)
    for number in range(14):
        depth, color = np.full((16, 26), 3000.0), np.full((16, 26, 3), (120.0, 130, 110))
        if number < 4:
            depth[10:, 20:], color[10:, 20:] = 2200, (40, 40, 160)
        if number >= 3:
            place = np.s_[2:13, number - 3 : number + 6]
            depth[place], color[place] = min(2000 + 200 * (number - 3), 2970), (200, 220, 90)
            color[13:, : number + 3] *= 0.88
        depth = (depth + random.normal(0, 16, depth.shape)) * (random.random(depth.shape) > 0.01)
        yield depth.astype(np.uint16), (color + random.normal(0, 4, color.shape)).astype(np.uint8)


@pytest.mark.parametrize(
    ("classifier", "luminance"),
    [("both", False), ("both", True), ("color", False), ("depth", False)],
)
def test_masks_equal_the_twins(classifier, luminance):
    ours = FusionSegmenter.as_published(classifier=classifier, luminance=luminance)
    twin = Twin((16, 26), classifier, luminance)
    masks = [twin.apply(*frame) for frame in eventful_frames()]
    np.testing.assert_array_equal([ours.apply(*frame) for frame in eventful_frames()], masks)
    assert np.any(masks)
    if classifier == "both":
        assert twin.rules == {"hole", "interior", "edge", "recursive", "plain", "moved"}


@pytest.mark.parametrize(("classifier", "kept"), [("both", True), ("depth", False)])
def test_a_hand_that_reaches_the_wall_is_kept_by_colour(classifier, kept):
    segmenter = FusionSegmenter.as_published(classifier=classifier)
    depth, color = np.full((40, 40), 2000, np.uint16), np.full((40, 40, 3), 100, np.uint8)
    segmenter.apply(depth, color)
    color[10:30, 10:30] = 60, 120, 220
    for distance in (1800, 1900, 1940, 1955, 1970, 1990):
        depth[10:30, 10:30] = distance
        mask = segmenter.apply(depth, color)
    assert mask[15:25, 15:25].all() == kept


def test_a_grey_picture_is_taken_as_luminance():
    plain, asked = FusionSegmenter.as_published(), FusionSegmenter.as_published(luminance=True)
    for depth, color in eventful_frames():
        grey = cv2.cvtColor(color, cv2.COLOR_BGR2YCrCb)[..., 0]
        np.testing.assert_array_equal(plain.apply(depth, grey), asked.apply(depth, color))


def test_an_unknown_classifier_is_refused():
    with pytest.raises(ValueError, match="colour"):
        FusionSegmenter.as_published(classifier="colour")
