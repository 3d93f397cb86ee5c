"""What is really there in the picture that a renderer shows."""

from dataclasses import dataclass
from math import hypot, sqrt
from typing import Literal

import numpy as np

from depthcount.counting.camera import Floats
from depthcount.sources.simulator.actors import Human
from depthcount.sources.simulator.body import HAIR, HEAD
from depthcount.sources.simulator.raster import Surfaces
from depthcount.sources.simulator.renderer import Renderer
from depthcount.sources.simulator.shapes import ABSENT, CENTRE, FORM, LENGTH, TRAITS, Parts
from depthseg import Mask
from depthseg.compiled import kernel

WORKING_RANGE = (0.8, 4.5)  # metres from the sensor to a head

Presence = Literal["in_view", "hidden", "edge", "away"]


@dataclass(frozen=True, slots=True)
class TruePerson:
    """`presence` is one of:

    - in_view: in the room, within the working range, and seen.
    - hidden: the same, but behind someone or something.
    - edge: mostly outside the picture, or beyond the room or the working range.
    - away: no part of them shows, and they are not hidden within the view.
    """

    index: int  # into `Scene.people`
    x: float  # of the head, on the floor
    y: float
    height: float  # of the top of the head
    distance: float  # from the sensor to the head
    visible: float  # the share of the body that is in the picture and behind nothing else
    seen: bool  # half of the body shows, or the head and a fifth
    presence: Presence


def true_people(renderer: Renderer, offset: float) -> list[TruePerson]:
    """Everyone who exists at that moment."""
    renderer.show(offset)
    cast = zip(renderer.scene.actors, renderer.slots, strict=True)
    humans = [(actor, slot) for actor, slot in cast if isinstance(actor, Human)]
    return [
        _describe(renderer, index, slot)
        for index, (human, slot) in enumerate(humans)
        if human.present[0] <= offset <= human.present[1]
    ]


def true_mask(renderer: Renderer, offset: float, *, things: bool) -> Mask:
    renderer.show(offset)
    shades = np.zeros(len(renderer.parts) + 1, np.uint8)  # the last one is for no surface
    for actor, slot in zip(renderer.scene.actors, renderer.slots, strict=True):
        if actor.is_foreground(offset) if things else isinstance(actor, Human):
            shades[slot] = 255
    return shades[renderer.surfaces]


def _describe(renderer: Renderer, index: int, slot: slice) -> TruePerson:
    body, camera = renderer.parts[slot], renderer.camera
    x, y, z = body[HEAD, CENTRE].tolist()
    distance = hypot(x, y, z - camera.pose.height)
    framed, visible, head_shows = _sample_body(
        body, slot.start, camera.pose.rotation, camera.pose.height, camera.lens.focal,
        renderer.surfaces,
    )  # fmt: skip
    seen = visible >= (0.2 if head_shows else 0.5)
    in_room = renderer.scene.bounds.holds(x, y)
    presence: Presence = "edge" if visible > 0 or (in_room and framed > 0) else "away"
    if in_room and WORKING_RANGE[0] <= distance <= WORKING_RANGE[1]:
        presence = "in_view" if seen else "hidden" if framed >= 0.5 else presence
    return TruePerson(index, x, y, _top(body[HAIR]), distance, visible, seen, presence)


@kernel
def _top(capsule: Floats) -> float:
    round_part = sqrt(capsule[1, 2] ** 2 + capsule[2, 2] ** 2 + capsule[3, 2] ** 2)
    return float(capsule[CENTRE, 2] + abs(capsule[3, 2]) * capsule[TRAITS, LENGTH] + round_part)


@kernel
def _sample_body(
    body: Parts, first: int, rotation: Floats, height: float, focal: float, surfaces: Surfaces
) -> tuple[float, float, bool]:
    """The shares of the body that are framed and visible, and whether the head's centre shows.

    Seven points stand for each part, weighed by its size. A body does not hide itself.
    """
    total = framed = visible = 0.0
    head_shows = False
    for index, part in enumerate(body):
        if part[TRAITS, FORM] == ABSENT:
            continue
        stretch = 1 + part[TRAITS, LENGTH]
        weight = _norm(part[2]) * _norm(part[3]) * stretch
        for sample in range(7):
            axis = (sample + 1) // 2
            reach = (sample > 0) * (sample % 2 * 1.4 - 0.7) * (stretch if axis == 3 else 1)
            x, y = part[0, 0] + reach * part[axis, 0], part[0, 1] + reach * part[axis, 1]
            z = part[0, 2] + reach * part[axis, 2] - height
            inside, surface = _look(x, y, z, rotation, focal, surfaces)
            shows = inside and first <= surface < first + len(body)
            total += weight
            framed += weight * inside
            visible += weight * shows
            head_shows |= shows and index == HEAD and sample == 0
    return framed / total, visible / total, head_shows


@kernel
def _norm(axis: Floats) -> float:
    return sqrt(axis[0] ** 2 + axis[1] ** 2 + axis[2] ** 2)


@kernel
def _look(
    x: float, y: float, z: float, rotation: Floats, focal: float, surfaces: Surfaces
) -> tuple[bool, int]:
    """Whether a point is in the picture, and the surface that shows there."""
    rows, columns = surfaces.shape
    ahead = x * rotation[0, 2] + y * rotation[1, 2] + z * rotation[2, 2]
    right = x * rotation[0, 0] + y * rotation[1, 0] + z * rotation[2, 0]
    down = x * rotation[0, 1] + y * rotation[1, 1] + z * rotation[2, 1]
    column, row = focal * right / ahead + columns / 2, focal * down / ahead + rows / 2
    if ahead > 0 and 0 <= column < columns and 0 <= row < rows:
        return True, int(surfaces[int(row), int(column)])
    return False, 0
