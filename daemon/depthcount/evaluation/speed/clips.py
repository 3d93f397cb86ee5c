"""The frames to time. They are made as they are needed, so a small board can hold them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import ceil, cos, inf, sin, tau
from pathlib import Path

import cv2
import numpy as np

from depthcount.config import Config
from depthcount.counting.camera import Pose
from depthcount.errors import InputError
from depthcount.sources.recording.reader import Recording, has_color
from depthcount.sources.simulator import Build, Human, Scene, Simulation, furniture
from depthcount.sources.simulator.scene import Patch, line_settings
from depthcount.sources.simulator.shapes import Point, join, placed
from depthcount.sources.source import Frame

_FEWEST_FRAMES = 10
_UNTIMED_SHARE = 0.2  # of a recording, in which the background and the floor are learnt
_LEAD_IN = np.arange(0, 5, 0.1).tolist()  # the times of a simulated room's untimed frames
_ARRIVAL = 3.0  # seconds
_NOISE_RANGE = (500, 8000)  # millimetres


@dataclass(frozen=True, slots=True)
class Clip:
    name: str
    settings: Config
    play: Callable[[], Iterator[Frame]]
    untimed: int  # frames at its start
    has_color: bool


def recorded(folder: Path, settings: Config, frames: int) -> Clip:
    stored = Recording(folder, settings.source.fps, color=has_color(folder))
    if len(stored) < _FEWEST_FRAMES:
        raise InputError(f"{folder} is too short to time. Give {_FEWEST_FRAMES} frames or more.")
    numbers = range(min(len(stored), ceil(frames / (1 - _UNTIMED_SHARE))))
    untimed = round(len(numbers) * _UNTIMED_SHARE)
    name = folder.resolve().name
    return Clip(name, settings, lambda: map(stored.frame, numbers), untimed, has_color(folder))


def simulated(name: str, people: int, frames: int) -> Clip:
    """A room in which `people` walk in a ring, in view in every timed frame."""
    config = with_places(Config(), 5)
    offsets = _LEAD_IN + [_LEAD_IN[-1] + (1 + n) / config.source.fps for n in range(frames)]
    simulation = Simulation(_ring(people, offsets[-1]))

    def play() -> Iterator[Frame]:
        shots = map(simulation.frame_at, offsets)
        return (Frame(shot.depth, shot.offset, shot.color) for shot in shots)

    return Clip(name, config, play, len(_LEAD_IN), has_color=True)


def noisy(name: str, room: Clip, start: int) -> Clip:
    """From the frame `start` on, every pixel of depth and colour is random."""

    def play() -> Iterator[Frame]:
        draw = np.random.default_rng(0).integers
        for number, frame in enumerate(room.play()):
            shape = frame.depth.shape
            depth, color = (
                draw(*_NOISE_RANGE, shape, np.uint16),
                draw(0, 256, (*shape, 3), np.uint8),
            )
            yield frame if number < start else Frame(depth, frame.offset, color)

    return replace(room, name=name, play=play)


def resized(clip: Clip, columns: int, rows: int) -> Clip:
    """Depth alone, scaled to the width and then cut to the height about its middle."""

    def fit(frame: Frame) -> Frame:
        scale = columns / frame.depth.shape[1]
        depth = cv2.resize(frame.depth, None, fx=scale, fy=scale, interpolation=cv2.INTER_NEAREST)
        top = max(len(depth) - rows, 0) // 2
        return Frame(np.array(depth[top : top + rows], np.uint16), frame.offset)

    return replace(clip, play=lambda: map(fit, clip.play()), has_color=False)


def with_places(settings: Config, count: int) -> Config:
    """`count` zones and lines in place of its own, by turns, round the middle of the view."""
    zones, lines = {}, {}
    for number in range(count):
        x, y = _on_ring(number / count)
        if number % 2:
            lines[f"line {number}"] = line_settings((x - 1, y), (x + 1, y), (x, y + 1))
        else:
            square = Patch((x - 0.5, x + 0.5), (y - 0.5, y + 0.5))
            zones[f"zone {number}"] = {"polygon": square.polygon}
    places = Config.model_validate({"zones": zones, "lines": lines})
    return settings.model_copy(update={"zones": places.zones, "lines": places.lines, "rooms": {}})


def _ring(people: int, seconds: float) -> Scene:
    room = Patch((-3.0, 3.0), (-1.5, 5.4))
    fixtures = join(
        furniture.shell(room),
        furniture.window(5.4, (0.7, 1.7), (0.9, 2.1)),
        placed(furniture.sofa(2.0), (-1.2, 4.95), -tau / 4),
    )
    walkers = [_walker(number / people, seconds) for number in range(people)]
    return Scene("ring", seconds, Pose(2.7, 32), fixtures, walkers, bounds=room)


def _walker(share: float, seconds: float) -> Human:
    build = Build(height=1.6 + 0.3 * (share * 3 % 1))
    person = Human.standing(build, _on_ring(share), start=_ARRIVAL - 1)
    person.motion.walk([_on_ring(share + step / 12) for step in range(1, 2 * ceil(seconds))], 0.9)
    person.present = (_ARRIVAL, inf)
    return person


def _on_ring(share: float) -> Point:
    return 1.2 * cos(share * tau), 3.1 + 1.1 * sin(share * tau)
