"""The ranges that scenes are drawn from. They are the test, so they are never tuned."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from depthcount.counting.camera import Pose
from depthcount.sources.simulator.body import BACKPACK, HANDBAG, NO_BAG, Build
from depthcount.sources.simulator.shapes import Span

T = TypeVar("T")

# People: metres, metres a second, and shares of everyone.
ADULT_HEIGHT, CHILD_HEIGHT = (1.5, 2.0), (1.05, 1.5)
GIRTH = (0.8, 1.4)
COAT_THICKNESS = (0.01, 0.04)
CHILDREN, COATS, BAGS, DARK_HAIR = 0.2, 0.3, 0.3, 0.15
WALKING, RUNNING, INDOORS = (0.5, 2.0), (2.0, 3.5), (0.5, 1.5)

# Between people: metres from centre to centre, or from shoulder to shoulder.
QUEUE_SPACING = 0.6
SHOULDER_GAP = (0.0, 0.25)
SOFA_SPACING = (0.5, 0.7)
TURNING_POINT = (-0.3, 0.1)  # metres beyond the line

# Mounts: metres and degrees.
MOUNT_HEIGHT = (2.0, 4.0)
TILTED, OVERHEAD = (15.0, 70.0), (70.0, 90.0)
ROLL = (-15.0, 15.0)
BUMP = (3.0, 10.0)

# Things: metres. Pets are measured at the shoulder.
CAT, DOG, LARGE_DOG = (0.2, 0.3), (0.3, 0.6), (0.6, 0.75)
PET_SPEED, VACUUM_SPEED = (0.4, 2.0), (0.25, 0.4)
CART_LOAD = (0.9, 1.2)
CHAIR_BACK = (0.8, 1.15)
BAG_HEIGHT = (0.3, 0.7)
HOOK_HEIGHT = (1.5, 1.85)
HEAP_HEIGHT = (0.2, 0.4)

# Challenges to a segmenter: metres, shares of the light, and pixels at a width of 640.
NEAR_WALL, BOARD_WIDTH, BOARD_THICKNESS = (2.0, 2.8), (0.5, 0.9), (0.015, 0.04)
FAR_LAMP, STRONG_LAMP, HUNTING = (0.5, 1.0), (0.45, 0.6), (0.15, 0.35)
COLOR_SHIFT = (2.0, 6.0)

# Seconds.
HIDING = (10.0, 30.0)
BETWEEN_SHIFTS = (600.0, 2400.0)
EMPTY_START = 2.6

# Conditions: the share of the picture that is floor, and what every passage keeps.
LEAST_FLOOR = 0.08
FRAMES_ON_EACH_SIDE = 3
WALKER_FPS, RUNNER_FPS = 5, 15


class RedrawError(Exception):
    """What was drawn breaks a condition, or does not fit: draw again."""


def require(condition: object) -> None:
    if not condition:
        raise RedrawError


class Dice:
    def __init__(self, *seeds: int) -> None:
        self.random = np.random.default_rng(seeds)

    def within(self, span: Span) -> float:
        return self.between(*span)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.random.random()

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.random.integers(len(options)))]

    def sign(self) -> int:
        return self.pick((-1, 1))

    def mount(self, pitch: Span) -> Pose:
        roll = self.within(ROLL) if self.chance(0.5) else 0.0
        return Pose(self.within(MOUNT_HEIGHT), self.within(pitch), roll)

    def anyone(self) -> Build:
        return self.child() if self.chance(CHILDREN) else self.adult()

    def adult(self) -> Build:
        return self._build(ADULT_HEIGHT)

    def child(self) -> Build:
        return self._build(CHILD_HEIGHT)

    def _build(self, height: Span) -> Build:
        return Build(
            self.within(height),
            self.within(GIRTH),
            self.within(COAT_THICKNESS) if self.chance(COATS) else 0.0,
            self.pick((BACKPACK, HANDBAG)) if self.chance(BAGS) else NO_BAG,
            self.chance(DARK_HAIR),
        )
