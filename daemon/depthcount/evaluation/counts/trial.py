"""Plays scenes to our pipeline and to its peer, and scores both."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context

import cv2

from depthcount.config import Config
from depthcount.counting.camera import Camera, Lens
from depthcount.counting.events import CrossingEvent, Event
from depthcount.counting.state import Occupancy
from depthcount.evaluation.centroid import CentroidCounter
from depthcount.evaluation.counts.expected import Place, TruthLog
from depthcount.evaluation.counts.score import Score, score_counts
from depthcount.pipeline import Pipeline
from depthcount.sources.simulator import Scene, Simulation, draw_scene
from depthcount.sources.simulator.renderer import FOCAL_LENGTH


@dataclass(frozen=True)
class Trial:
    kind: str
    seed: int
    columns: int = 640
    rows: int = 480
    fps: float = 30
    with_peer: bool = False
    model: str = "depth"


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    ours: Score
    peer: Score | None


class _Answers:
    """All that one counter said."""

    def __init__(self) -> None:
        self._counts: dict[Place, list[int | None]] = defaultdict(list)
        self._crossings: list[CrossingEvent] = []

    def add(self, occupancy: Occupancy, events: Iterable[Event]) -> None:
        self._counts[None].append(occupancy.people)
        for name, people in occupancy.zones.items():
            self._counts[name].append(people)
        self._crossings += [event for event in events if isinstance(event, CrossingEvent)]

    def score(self, scene: Scene, truth: TruthLog, fps: float) -> Score:
        expected = {place: truth.expected(place) for place in self._counts}
        score = score_counts(expected, self._counts, fps)
        score.add_crossings(scene.passages, self._crossings)
        score.faults.sort()
        return score


def run_trial(trial: Trial) -> Outcome:
    """With default settings, the scene's zones and lines, and no mount."""
    scene = draw_scene(trial.kind, trial.seed)
    source = {"fps": trial.fps, "focal_length": FOCAL_LENGTH}
    config = Config.model_validate(
        scene.settings | {"source": source, "segmentation": {"model": trial.model}}
    )
    pipeline, peer = Pipeline(config), CentroidCounter(config) if trial.with_peer else None
    truth, ours, theirs = TruthLog(scene, config.zones, trial.fps), _Answers(), _Answers()
    lens = Lens(trial.columns, trial.rows, FOCAL_LENGTH)
    for frame in Simulation(scene, trial.columns, trial.rows, trial.fps):
        truth.add(frame.people)
        result = pipeline.process(
            frame.depth, frame.offset, frame.color if config.uses_color else None
        )
        ours.add(result.occupancy, result.events)
        if peer:
            camera = Camera(lens, scene.pose_at(frame.offset))
            theirs.add(*peer.process(frame.depth, frame.offset, camera))
    score = ours.score(scene, truth, trial.fps)
    if result.camera:
        score.add_calibration(scene.pose_at(scene.duration), result.camera.pose)
    return Outcome(trial, score, theirs.score(scene, truth, trial.fps) if peer else None)


def run_trials(trials: Sequence[Trial], processes: int = 1) -> Iterator[Outcome]:
    """In the order given."""
    if processes == 1:
        yield from map(run_trial, trials)
        return
    # A fork would copy OpenCV's thread pool without its threads.
    pool = ProcessPoolExecutor(processes, get_context("spawn"), cv2.setNumThreads, (1,))
    try:
        yield from pool.map(run_trial, trials)
    finally:
        pool.shutdown(cancel_futures=True)
