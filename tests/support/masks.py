"""What the short and the long checks of fusion's figures share."""

from dataclasses import replace

from depthcount import Pipeline
from depthcount.config import Config
from depthcount.evaluation.masks import report
from depthcount.evaluation.masks.clips import scene_clip
from depthcount.evaluation.masks.trial import run_trial
from depthcount.sources.simulator import Simulation, draw_scene


def score_scenes(kinds, seeds, methods, size, fps):
    clips = [scene_clip(kind, seed, size, fps) for kind in kinds for seed in seeds]
    return report.document([run_trial(clip, methods)[0] for clip in clips])


def gain(scores, measure):
    return scores["fusion"][measure] - scores["depth"][measure]


def watch_empty_room(kind, seed, size, fps):
    """With nobody in the scene: the events after the first count, and the fullest mask's share."""
    own = {"source": {"fps": fps}, "segmentation": {"model": "fusion"}}
    pipeline, scene = Pipeline(Config.model_validate(own)), draw_scene(kind, seed)
    events, fullest = [], 0
    for frame in Simulation(replace(scene, actors=(), duration=12), *size, fps):
        result = pipeline.process(frame.depth, frame.offset, frame.color)
        events += result.events
        fullest = max(fullest, result.mask.mean() / 255)
    assert events[0].people == 0
    return events[1:], fullest
