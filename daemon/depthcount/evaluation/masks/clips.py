"""What is scored: simulated scenes, and recordings that come with true masks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from depthcount.evaluation.masks.metrics import Truth
from depthcount.evaluation.masks.reference import Reference
from depthcount.sources.recording.reader import Recording, has_color
from depthcount.sources.simulator import Simulation, draw_scene
from depthcount.sources.source import Frame

FIRST_SECOND = 1.0  # of a scene that is scored
SCORED_PER_SECOND = 5

Samples = Iterator[tuple[Frame, Truth | None]]


@dataclass(frozen=True)
class Clip:
    group: str  # its row in the table, which the seeds of a kind share
    name: str
    fps: float
    has_color: bool
    play: Callable[[], Samples]


def scene_clip(kind: str, seed: int, size: tuple[int, int], fps: float) -> Clip:
    def play() -> Samples:
        stride = max(1, round(fps / SCORED_PER_SECOND))
        for number, shot in enumerate(Simulation(draw_scene(kind, seed), *size, fps)):
            is_scored = shot.offset >= FIRST_SECOND and number % stride == 0
            truth = Truth(shot.mask, ~shot.mask) if is_scored else None
            yield Frame(shot.depth, shot.offset, shot.color), truth

    return Clip(kind, f"{kind}-{seed}", fps, True, play)


def recording_clip(folder: Path, fps: float) -> Clip:
    color = has_color(folder)
    recording = Recording(folder, fps, color=color)
    reference = Reference(folder, recording.depth_files, recording.shape)

    def play() -> Samples:
        for file, frame in zip(recording.depth_files, recording.frames(), strict=True):
            yield frame, reference.truth_of(file)

    name = folder.resolve().name
    return Clip(name, name, fps, color, play)
