"""A Kinect's drift: vertical bands one step high, opposite on the two sides of the picture."""

from math import exp, sin, tau

import numpy as np

from depthcount.sources.simulator.raster import Singles


class Drift:
    """The bands' edges creep as the sensor warms up and wanders, and now and then they jump."""

    def __init__(self, seed: int, columns: int, limit: float) -> None:
        random = np.random.default_rng([seed, 1])
        self._limit = limit
        self._across = np.linspace(-1, 1, columns, dtype=np.float32)
        self._warm = random.choice([-1, 1]) * random.uniform(0.25, 1) * limit
        self._warming_seconds = 5 * 60 ** random.random()
        self._wander_seconds = random.uniform(60, 1800)
        self._jump_seconds = random.uniform(2, 20)
        self._jumps = random.uniform(-0.15, 0.15, 997) * limit

    def bands_at(self, offset: float) -> Singles:
        """Whole steps to add to each column."""
        warmth = self._warm * (1 - exp(-offset / self._warming_seconds))
        wander = 0.15 * self._limit * sin(tau * offset / self._wander_seconds)
        jump = self._jumps[int(offset / self._jump_seconds) % len(self._jumps)] - self._jumps[0]
        at_sides = min(max(warmth + wander + jump, -self._limit), self._limit)
        return np.asarray(np.rint(self._across * np.float32(at_sides)), np.float32)
