"""A jointed body. Its own axes start at the hips: x ahead, y to its left, z up."""

from math import cos, sin, sqrt
from typing import NamedTuple

import numpy as np

from depthcount.counting.camera import Floats
from depthcount.sources.simulator.motion import Stance
from depthcount.sources.simulator.shapes import ABSENT, CAPSULE, DARK, FORM, TRAITS, Parts
from depthseg.compiled import kernel

HEAD, HAIR, NECK, SHOULDERS, CHEST, BELLY, SKIRT, BAG, ARMS, LEGS = 0, 1, 2, 3, 4, 5, 6, 7, 8, 12
PART_COUNT = 18
HIP_HEIGHT = 0.52  # of the stature, as are the other bare proportions here
NO_BAG, BACKPACK, HANDBAG = 0, 1, 2

Joint = tuple[float, float, float]


class Build(NamedTuple):
    height: float = 1.75
    girth: float = 1.0
    coat: float = 0.0  # its thickness in metres; a thick one reaches the knees
    bag: int = NO_BAG
    dark_hair: bool = False  # returns no depth
    sway: float = 0.006  # radians by which the trunk never quite keeps still


def pose_body(build: Build, stance: Stance, offset: float, parts: Parts) -> None:
    """Fill `parts` with the body in that stance, about its own axes."""
    running = max(stance.swing - 0.45, 0)
    sway = build.sway * (sin(0.9 * offset + 40 * build.height) + 0.5 * sin(2.3 * offset))
    lean = stance.lean + 0.12 * stance.swing + 0.5 * running + sway * cos(stance.lean)
    breath = 0.004 * sin(offset * 2.6 / build.height)
    height, girth, coat = float(build.height), float(build.girth), float(build.coat)
    _pose_trunk(parts, height, girth, coat, lean, breath)
    for side in (0, 1):
        beat = stance.phase + side * np.pi
        reach = stance.swing * sin(beat)
        arm = stance.arm - 0.7 * reach * max(1 - stance.forearm, 0)
        forearm = stance.forearm + 1.2 * (arm - stance.arm) + 4 * running
        shin = stance.shin + reach - stance.swing * (1.6 + 3 * running) * max(cos(beat), 0)
        _pose_arm(parts, side, height, girth, coat, lean, arm, forearm)
        _pose_leg(parts, side, height, girth, stance.thigh + reach, shin)
    _pose_bag(parts, build.bag, height, girth, lean)
    parts[HAIR, TRAITS, DARK] = build.dark_hair


@kernel
def _limb(part: Floats, start: Joint, end: Joint, depth: float, width: float, cap: float) -> None:
    """A capsule between two joints; `width` is its radius from side to side."""
    x, y, z = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    length, upright = sqrt(x * x + y * y + z * z), sqrt(x * x + z * z)
    part[0] = (start[0] + x / 2, start[1] + y / 2, start[2] + z / 2)
    part[1] = (depth * z / upright, 0.0, -depth * x / upright)
    part[2] = (0.0, width, 0.0)
    part[3] = (cap * x / length, cap * y / length, cap * z / length)
    part[TRAITS] = (CAPSULE, length / 2 / cap, 0.0)


@kernel
def _on_trunk(lean: float, up: float, ahead: float, left: float) -> Joint:
    return up * sin(lean) + ahead * cos(lean), left, up * cos(lean) - ahead * sin(lean)


@kernel
def _hanging(joint: Joint, angle: float, length: float, outward: float) -> Joint:
    return joint[0] + length * sin(angle), joint[1] + outward, joint[2] - length * cos(angle)


@kernel
def _trunk_piece(
    part: Floats, lean: float, low: float, high: float, ahead: float, radii: Joint
) -> None:
    start, end = _on_trunk(lean, low, ahead, 0.0), _on_trunk(lean, high, ahead, 0.0)
    _limb(part, start, end, radii[0], radii[1], radii[2])


@kernel
def _pose_trunk(
    parts: Parts, height: float, girth: float, coat: float, lean: float, breath: float
) -> None:
    skull = 0.1 * (height / 1.75) ** 0.35  # children's heads are large for their height
    crown = (1 - HIP_HEIGHT) * height
    chin, brow = crown - 1.3 * skull, crown - 1.1 * skull
    shoulder = crown - 2.3 * skull - 0.05 * height
    depth, width = 0.064 * height * girth + coat, 0.094 * height * sqrt(girth) + coat
    face, hair = (0.95 * skull, 0.76 * skull, skull), (skull, 0.83 * skull, 0.9 * skull)
    _trunk_piece(parts[HEAD], lean, chin, brow, 0.02, face)
    _trunk_piece(parts[HAIR], lean, brow, crown - 0.9 * skull, 0.0, hair)
    _trunk_piece(parts[NECK], lean, shoulder, chin, 0.0, (skull / 2, skull / 2, skull / 2))
    _trunk_piece(parts[SHOULDERS], lean, shoulder - 0.001, shoulder, 0.0,
                 (0.7 * depth, width + 0.035 * height, 0.036 * height + coat))  # fmt: skip
    chest = (depth + breath, width, 0.07 * height)
    _trunk_piece(parts[CHEST], lean, 0.14 * height, shoulder - 0.04 * height, 0.0, chest)
    belly = (depth * sqrt(girth), 0.97 * width, 0.06 * height)
    _trunk_piece(parts[BELLY], lean, 0.0, 0.12 * height, 0.0, belly)
    _trunk_piece(parts[SKIRT], lean, -0.17 * height, 0.0, 0.0, (depth + coat, width + coat, 0.06))
    if coat < 0.025:
        parts[SKIRT, TRAITS, FORM] = ABSENT


@kernel
def _pose_arm(
    parts: Parts,
    side: int,
    height: float,
    girth: float,
    coat: float,
    lean: float,
    arm: float,
    forearm: float,
) -> None:
    outward = 1.0 - 2 * side
    radius = 0.026 * height * sqrt(girth) + coat / 2
    reach = outward * ((0.094 * sqrt(girth) + 0.01) * height + coat)
    shoulder = _on_trunk(lean, 0.35 * height - 0.13, 0.0, reach)
    elbow = _hanging(shoulder, arm, 0.17 * height, outward * 0.025)
    hand = _hanging(elbow, forearm, 0.21 * height, -outward * 0.02)
    _limb(parts[ARMS + side], shoulder, elbow, radius, radius, radius)
    _limb(parts[ARMS + 2 + side], elbow, hand, 0.8 * radius, 0.8 * radius, 0.8 * radius)


@kernel
def _pose_leg(
    parts: Parts, side: int, height: float, girth: float, thigh: float, shin: float
) -> None:
    radius = 0.044 * height * sqrt(girth)
    hip = (0.0, (1.0 - 2 * side) * 0.052 * height, 0.0)
    knee = _hanging(hip, thigh, 0.245 * height, 0.0)
    ankle = _hanging(knee, shin, 0.25 * height, 0.0)
    toe = _hanging(ankle, shin + np.pi / 2, 0.09 * height, 0.0)
    _limb(parts[LEGS + side], hip, knee, radius, radius, radius)
    _limb(parts[LEGS + 2 + side], knee, ankle, 0.7 * radius, 0.7 * radius, 0.5 * radius)
    _limb(parts[LEGS + 4 + side], ankle, toe, 0.04, 0.045, 0.04)


@kernel
def _pose_bag(parts: Parts, bag: int, height: float, girth: float, lean: float) -> None:
    if bag == BACKPACK:
        behind = -0.064 * height * girth - 0.08
        _trunk_piece(parts[BAG], lean, 0.12 * height, 0.24 * height, behind, (0.11, 0.15, 0.1))
    elif bag == HANDBAG:
        wrist = parts[ARMS + 2]
        grip = (wrist[0, 0], wrist[0, 1] + 0.03, wrist[0, 2] - 0.14 * height)
        _limb(parts[BAG], grip, _hanging(grip, 0.0, 0.15, 0.0), 0.19, 0.08, 0.1)
    else:
        parts[BAG, TRAITS, FORM] = ABSENT
