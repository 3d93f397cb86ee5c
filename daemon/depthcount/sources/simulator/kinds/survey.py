"""Checks what was drawn against the conditions, on a small picture without noise."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import ceil, floor

import numpy as np

from depthcount.sources.simulator.actors import Human, Thing
from depthcount.sources.simulator.renderer import Renderer
from depthcount.sources.simulator.scene import Scene
from depthcount.sources.simulator.truth import TruePerson, true_people

Mover = Human | Thing
FLOOR = 0  # every room starts with this part


class Survey:
    def __init__(self, scene: Scene) -> None:
        self._renderer = Renderer(scene, 160, 120)

    def people_at(self, offset: float) -> list[TruePerson]:
        return true_people(self._renderer, offset)

    def floor_share(self, offset: float) -> float:
        self._renderer.show(offset)
        return float((self._renderer.surfaces == FLOOR).mean())

    def shows_an_actor(self, offset: float) -> bool:
        self._renderer.show(offset)
        return bool(self._renderer.surfaces.max() >= len(self._renderer.scene.fixtures))


def frame_times(start: float, end: float, fps: float) -> Iterator[float]:
    return (index / fps for index in range(ceil(start * fps), floor(end * fps) + 1))


def closest_approach(one: Mover, other: Mover, since: float = -np.inf) -> float:
    """The least distance between the two, centre to centre, while both are present."""
    start = max(one.present[0], other.present[0], since)
    end = min(one.present[1], other.present[1])
    keys = np.array([*one.motion.times, *other.motion.times])
    if start > end:
        return np.inf
    keys = np.unique(np.clip(keys, start, end))
    return float(np.hypot(*(one.motion.places_at(keys) - other.motion.places_at(keys)).T).min())


def keep_apart(movers: Sequence[Mover], metres: float) -> bool:
    return all(closest_approach(*pair) >= metres for pair in combinations(movers, 2))
