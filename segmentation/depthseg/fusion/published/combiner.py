"""How much colour's opinion weighs at each pixel. Depth's has the rest."""

import cv2
import numpy as np
from numpy.typing import NDArray

from depthseg.compiled import kernel
from depthseg.fusion.published.mixture import Flags, Floats

LEAST_WEIGHT, MOST_WEIGHT = 0.1, 0.9
GROWTH, STEEPEST_AT = 1.8, 3.3  # of the logistic curve, over standard deviations

COLOR_CANNY, DEPTH_CANNY = (40, 120), (10, 30)
# Pixels. An edge outside the paper's 11x11 window then scores below the least weight anyway.
CLOSENESS_SIGMA = 2.5
INTERIOR = np.ones((3, 3), np.uint8)


def edge_closeness(grey: NDArray[np.uint8], thresholds: tuple[int, int]) -> Floats:
    distance = cv2.distanceTransform(
        ~np.asarray(cv2.Canny(grey, *thresholds), np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE
    )
    # The cap keeps a picture without edges, whose distances are huge, from overflowing.
    sigmas = np.minimum(distance.ravel(), 20, dtype=np.float64) / CLOSENESS_SIGMA
    return np.asarray(np.exp(-0.5 * sigmas**2))


def interior_of(found: Flags) -> Flags:
    return np.asarray(cv2.erode(found.view(np.uint8), INTERIOR), np.bool_).ravel()


@kernel
def color_weights(
    has_depth: Flags, closeness: Floats, interior: Flags, was_foreground: Flags, sigmas_off: Floats
) -> Floats:
    """`sigmas_off` is how far the last frame's depth was from its background."""
    weights = np.full(len(has_depth), LEAST_WEIGHT)
    for pixel in range(len(weights)):
        if not has_depth[pixel]:
            weights[pixel] = 1
        elif closeness[pixel] > LEAST_WEIGHT:
            weights[pixel] = LEAST_WEIGHT if interior[pixel] else min(closeness[pixel], MOST_WEIGHT)
        elif was_foreground[pixel]:
            logistic = (1 + np.exp(-GROWTH * (sigmas_off[pixel] - STEEPEST_AT))) ** -2
            weights[pixel] = 1 - LEAST_WEIGHT - (MOST_WEIGHT - LEAST_WEIGHT) * logistic
    return weights
