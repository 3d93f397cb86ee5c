"""A Bayesian classifier for each pixel: two Gaussians of background against a uniform foreground.

Features are in 8-bit levels, shaped (pixels, channels). Depth and colour differ only in their
number of channels and in the floor under their standard deviations.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from depthseg.compiled import kernel

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

LEVELS = 256.0
MATCH_SIGMAS = 2.5
FRESH_SIGMAS = 2.5  # of the floor, for a Gaussian that starts from one reading


class Floor(NamedTuple):
    """The least standard deviation of a Gaussian is `flat + quadratic * mean**2`."""

    flat: float = 0.0
    quadratic: float = 0.0


class Mixture(NamedTuple):
    """Each pixel's Gaussians in order of rank. A pixel without weights has no model yet."""

    weights: Floats  # (pixels, 2)
    means: Floats  # (pixels, 2, channels)
    variances: Floats
    floor: Floor

    @classmethod
    def empty(cls, pixels: int, channels: int, floor: Floor) -> Self:
        shape = (pixels, 2, channels)
        return cls(np.zeros((pixels, 2)), np.zeros(shape), np.ones(shape), floor)

    def start(self, chosen: NDArray[np.intp], means: Floats, variances: Floats) -> None:
        self.weights[chosen] = 1, 0
        self.means[chosen, 0], self.variances[chosen, 0] = means, variances

    def foreground_probability(self, features: Floats) -> Floats:
        return _foreground_probability(self.weights, self.means, self.variances, features)

    def learn(self, features: Floats, chosen: Flags, rate: float) -> None:
        _learn(self.weights, self.means, self.variances, self.floor, features, chosen, rate)


@kernel
def _density(means: Floats, variances: Floats, features: Floats, pixel: int, rank: int) -> float:
    exponent, volume = 0.0, 1.0
    for channel in range(features.shape[1]):
        variance = variances[pixel, rank, channel]
        exponent += (features[pixel, channel] - means[pixel, rank, channel]) ** 2 / variance
        volume *= 2 * np.pi * variance
    return float(np.exp(-exponent / 2) / np.sqrt(volume))


@kernel
def _foreground_probability(
    weights: Floats, means: Floats, variances: Floats, features: Floats
) -> Floats:
    uniform = 1 / LEVELS ** features.shape[1]
    probabilities = np.empty(len(features))
    for pixel in range(len(features)):
        background = 0.0
        for rank in range(2):
            if weights[pixel, rank]:
                density = _density(means, variances, features, pixel, rank)
                background += weights[pixel, rank] * density
        probabilities[pixel] = uniform / (uniform + background)
    return probabilities


@kernel
def _least_variance(floor: Floor, mean: float) -> float:
    return (floor.flat + floor.quadratic * mean * mean) ** 2


@kernel
def _matches(means: Floats, variances: Floats, features: Floats, pixel: int, rank: int) -> bool:
    within = True
    for channel in range(features.shape[1]):
        gap = features[pixel, channel] - means[pixel, rank, channel]
        within &= gap * gap < MATCH_SIGMAS**2 * variances[pixel, rank, channel]
    return within


@kernel
def _width(means: Floats, variances: Floats, floor: Floor, pixel: int, rank: int) -> float:
    """A Gaussian's variance over its floor, so that distant surfaces rank as near ones do."""
    total = 0.0
    for channel in range(means.shape[2]):
        least = _least_variance(floor, means[pixel, rank, channel])
        total += variances[pixel, rank, channel] / least
    return total


@kernel
def _learn(
    weights: Floats,
    means: Floats,
    variances: Floats,
    floor: Floor,
    features: Floats,
    chosen: Flags,
    rate: float,
) -> None:
    for pixel in range(len(chosen)):
        if not chosen[pixel]:
            continue
        first = _matches(means, variances, features, pixel, 0)
        second = weights[pixel, 1] > 0 and _matches(means, variances, features, pixel, 1)
        rank, matched = 0 if first else 1, first or second
        step = min(rate * _density(means, variances, features, pixel, rank), 1) if matched else 1.0
        for channel in range(features.shape[1]):
            value, mean = features[pixel, channel], means[pixel, rank, channel]
            means[pixel, rank, channel] = mean = mean + step * (value - mean)
            least, variance = _least_variance(floor, mean), variances[pixel, rank, channel]
            variance = max(variance + step * ((value - mean) ** 2 - variance), least)
            variances[pixel, rank, channel] = variance if matched else FRESH_SIGMAS**2 * least
        weights[pixel, rank] = weights[pixel, rank] * (1 - rate) + rate if matched else rate
        weights[pixel, 1 - rank] = 1 - weights[pixel, rank]
        lead = weights[pixel, 0] ** 2 / _width(means, variances, floor, pixel, 0)
        if weights[pixel, 1] ** 2 / _width(means, variances, floor, pixel, 1) > lead:
            _swap(weights[pixel])
            for channel in range(features.shape[1]):
                _swap(means[pixel, :, channel])
                _swap(variances[pixel, :, channel])


@kernel
def _swap(pair: Floats) -> None:
    pair[0], pair[1] = pair[1], pair[0]
