"""Each stage that is timed, ours and the peers', called as a user would call it."""

from collections.abc import Callable
from typing import NamedTuple

import cv2

from depthcount.config import Config
from depthcount.evaluation.baselines import Grey, Subtractor, UsualPipeline
from depthcount.evaluation.speed.plan import Stage
from depthcount.pipeline import Pipeline
from depthseg import Color, Depth, DepthSegmenter, FusionSegmenter, Mask, find_blobs


class Shot(NamedTuple):
    """A frame, with what is worked out for it outside the timing."""

    depth: Depth
    offset: float
    color: Color | None
    grey: Grey
    mask: Mask
    people: int


Step = Callable[[Shot], object]


def _mask(config: Config) -> Step:
    segmenter = DepthSegmenter(fps=config.source.fps)
    return lambda shot: segmenter.apply(shot.depth, shot.offset)


def _mask_and_blobs(config: Config) -> Step:
    segmenter = DepthSegmenter(fps=config.source.fps)
    return lambda shot: segmenter.segment(shot.depth, shot.offset).blobs()


def _pipeline(config: Config) -> Step:
    pipeline = Pipeline(config)
    return lambda shot: pipeline.process(shot.depth, shot.offset, shot.color)


def _fusion(config: Config) -> Step:
    segmenter = FusionSegmenter(fps=config.source.fps)
    return lambda shot: segmenter.apply(shot.depth, shot.color, shot.offset)


def _mog2(_config: Config) -> Step:
    subtractor = Subtractor("MOG2")
    return lambda shot: subtractor.apply(shot.grey)


def _usual(_config: Config) -> Step:
    pipeline = UsualPipeline()
    return lambda shot: pipeline.process(shot.grey)


def _mog2_twice(_config: Config) -> Step:
    by_depth, by_color = Subtractor("MOG2"), Subtractor("MOG2")
    return lambda shot: (
        by_depth.apply(shot.grey),
        shot.color is None or by_color.apply(shot.color),
    )


CONTENDERS: dict[Stage, Callable[[Config], Step]] = {
    Stage.MASK: _mask,
    Stage.MOG2: _mog2,
    Stage.BLOBS: lambda _: lambda shot: find_blobs(shot.mask, shot.depth),
    Stage.COMPONENTS: lambda _: lambda shot: cv2.connectedComponentsWithStats(shot.mask),
    Stage.MASK_AND_BLOBS: _mask_and_blobs,
    Stage.PIPELINE: _pipeline,
    Stage.USUAL: _usual,
    Stage.FUSION: _fusion,
    Stage.MOG2_TWICE: _mog2_twice,
}
