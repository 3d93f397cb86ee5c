"""The scene's exact geometry at one moment, before the sensor's noise."""

from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from depthcount.counting.camera import Camera, Floats, Lens, Pose
from depthcount.sources.simulator.raster import (
    NO_SURFACE,
    STEPS_AT_ONE_METRE,
    Singles,
    Surfaces,
    draw,
)
from depthcount.sources.simulator.scene import Scene
from depthcount.sources.simulator.shapes import ABSENT, DARK, FORM, TRAITS, Parts, Span
from depthseg.compiled import kernel

FOCAL_LENGTH = 580.0
STEPS_PER_PIXEL = 8  # of disparity between projector and camera, at a width of 640


class Renderer:
    """Keeps one picture, and repaints only the rows that actors touch.

    A surface is an index into `parts`, and means the same part throughout the scene.
    """

    def __init__(self, scene: Scene, columns: int, rows: int) -> None:
        self.scene = scene
        sizes = [len(scene.fixtures), *(actor.part_count for actor in scene.actors)]
        self.slots = [slice(*ends) for ends in pairwise(accumulate(sizes))]
        self.parts: Parts = np.zeros((sum(sizes), 5, 3))
        self.parts[: sizes[0]] = scene.fixtures
        self.steps: Singles = np.empty((rows, columns), np.float32)
        self.surfaces: Surfaces = np.empty((rows, columns), np.int16)
        self.lit = np.empty_like(self.steps)  # `steps`, but zero where no pattern comes back
        self._offset: float | None = None
        self._touched = slice(0)
        self._mount(scene.pose)

    def show(self, offset: float) -> None:
        if offset == self._offset:
            return
        self._offset = offset
        if (pose := self.scene.pose_at(offset)) != self.camera.pose:
            self._mount(pose)
        for picture, empty in zip(self._pictures, self._empty_room, strict=True):
            picture[self._touched] = empty[self._touched]
        self._pose_actors(offset)
        fixed = len(self.scene.fixtures)
        self._touched = draw(self.parts[fixed:], fixed, self.camera, self.steps, self.surfaces)
        self._light(self._touched)
        sun = self.scene.sunlight
        if sun and sun.during[0] <= offset < sun.during[1]:
            self._touched = slice(None)
            _dazzle(self.lit, pose.rotation, self.camera.lens.focal, *sun.patch)

    @property
    def _pictures(self) -> tuple[NDArray[Any], ...]:
        return self.steps, self.surfaces, self.lit

    def _mount(self, pose: Pose) -> None:
        rows, columns = self.steps.shape
        self.camera = Camera(Lens(columns, rows, FOCAL_LENGTH), pose)
        self.steps[:], self.surfaces[:] = 0, NO_SURFACE
        draw(self.scene.fixtures, 0, self.camera, self.steps, self.surfaces)
        self._light(slice(None))
        self._empty_room = [picture.copy() for picture in self._pictures]

    def _pose_actors(self, offset: float) -> None:
        self.parts[len(self.scene.fixtures) :, TRAITS, FORM] = ABSENT
        for actor, slot in zip(self.scene.actors, self.slots, strict=True):
            if actor.present[0] <= offset <= actor.present[1]:
                actor.pose(offset, self.parts[slot])

    def _light(self, rows: slice) -> None:
        shift = np.float32(self.camera.lens.columns / 640 / STEPS_PER_PIXEL)
        _project_pattern(self.steps[rows], self.surfaces[rows], self.parts, shift, self.lit[rows])


@kernel
def _project_pattern(
    steps: Singles, surfaces: Surfaces, parts: Parts, shift: np.float32, lit: Singles
) -> None:
    """The projector sits beside the camera, so near things cast a shadow to one side."""
    returns = (parts[:, TRAITS, DARK] == 0).astype(np.float32)
    for row in range(len(steps)):
        taken = np.float32(np.inf)
        for back in range(steps.shape[1]):
            column = np.uint32(steps.shape[1] - 1 - back)
            in_projector = np.float32(column) - shift * steps[row, column]
            bright = steps[row, column] * returns[surfaces[row, column]]
            lit[row, column] = bright if in_projector < taken else np.float32(0)
            taken = in_projector if in_projector < taken else taken


@kernel
def _dazzle(lit: Singles, rotation: Floats, focal: float, xs: Span, ys: Span) -> None:
    rows, columns = lit.shape
    for row in range(rows):
        down = (row - (rows - 1) / 2) / focal
        for column in range(columns):
            right = (column - (columns - 1) / 2) / focal
            metres = STEPS_AT_ONE_METRE / lit[row, column]
            x = metres * (rotation[0, 0] * right + rotation[0, 1] * down + rotation[0, 2])
            y = metres * (rotation[1, 0] * right + rotation[1, 1] * down + rotation[1, 2])
            if xs[0] < x < xs[1] and ys[0] < y < ys[1]:
                lit[row, column] = 0
