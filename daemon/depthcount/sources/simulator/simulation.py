"""Plays a scene. A frame depends only on the scene, the picture's size and the frame's time."""

from collections.abc import Iterator
from functools import cached_property
from math import ceil

from depthcount.sources.simulator.color import ColorCamera
from depthcount.sources.simulator.raster import Surfaces
from depthcount.sources.simulator.renderer import Renderer
from depthcount.sources.simulator.scene import Scene
from depthcount.sources.simulator.sensor import Sensor
from depthcount.sources.simulator.truth import TruePerson, true_mask, true_people
from depthseg import Color, Depth, Mask


class SimulatedFrame:
    """Colour and truth are worked out when asked for, which is cheapest before the next frame."""

    def __init__(
        self, depth: Depth, offset: float, simulation: "Simulation", scene_time: float
    ) -> None:
        self.depth = depth
        self.offset = offset
        self._simulation = simulation
        self._renderer = simulation.renderer
        self._scene_time = scene_time

    @cached_property
    def color(self) -> Color:
        return self._simulation.color_camera.read(self._scene_time, self.offset)

    @cached_property
    def mask(self) -> Mask:
        """People, and things that are not where they were in the first frame."""
        return true_mask(self._renderer, self._scene_time, things=True)

    @cached_property
    def people_mask(self) -> Mask:
        return true_mask(self._renderer, self._scene_time, things=False)

    @cached_property
    def people(self) -> list[TruePerson]:
        return true_people(self._renderer, self._scene_time)

    @cached_property
    def surfaces(self) -> Surfaces:
        """The part that each pixel shows. A part keeps its number throughout the scene."""
        self._renderer.show(self._scene_time)
        return self._renderer.surfaces.copy()


class Simulation:
    """Not to be shared between threads: its frames' truth is drawn on one canvas."""

    def __init__(self, scene: Scene, columns: int = 640, rows: int = 480, fps: float = 30) -> None:
        self.scene = scene
        self.fps = fps
        self.renderer = Renderer(scene, columns, rows)
        self._sensor = Sensor(scene.seed, columns, rows, scene.drift)

    @cached_property
    def color_camera(self) -> ColorCamera:
        return ColorCamera(self.renderer)

    def frame_at(self, offset: float) -> SimulatedFrame:
        """A scene that loops starts again after its end, while noise and drift go on."""
        scene_time = float(offset % self.scene.duration if self.scene.loops else offset)
        self.renderer.show(scene_time)
        depth = self._sensor.read(self.renderer.lit, offset)
        return SimulatedFrame(depth, offset, self, scene_time)

    def __len__(self) -> int:
        return ceil(self.scene.duration * self.fps)

    def __iter__(self) -> Iterator[SimulatedFrame]:
        return (self.frame_at(index / self.fps) for index in range(len(self)))
