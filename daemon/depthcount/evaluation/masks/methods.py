"""Every method that can be scored, by name."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from depthcount.errors import InputError
from depthcount.evaluation import bgslibrary
from depthcount.evaluation.baselines import Grey, Subtractor, to_8_bit
from depthcount.sources.source import Frame
from depthseg import Color, DepthSegmenter, FusionSegmenter, Mask
from depthseg.fusion.published.segmenter import Classifier

Method = Callable[[Frame], Mask]


def _by_depth(make: Callable[[float], DepthSegmenter], fps: float) -> Method:
    segmenter = make(fps)
    return lambda frame: segmenter.apply(frame.depth, frame.offset)


def _fusion(fps: float) -> Method:
    segmenter = FusionSegmenter(fps)
    return lambda frame: segmenter.apply(frame.depth, frame.color, frame.offset)


def _published(classifier: Classifier, fps: float, *, luminance: bool = False) -> Method:
    segmenter = FusionSegmenter.as_published(fps, classifier=classifier, luminance=luminance)
    return lambda frame: segmenter.apply(frame.depth, _color_of(frame))


def _color_of(frame: Frame) -> Color:
    return np.zeros_like(frame.depth, np.uint8) if frame.color is None else frame.color


_OURS: dict[str, Callable[[float], Method]] = {
    "fusion": _fusion,
    "depth": partial(_by_depth, DepthSegmenter),
    "published-fusion": partial(_published, "both"),
    "published-luminance": partial(_published, "both", luminance=True),
    "published-color": partial(_published, "color"),
    "published-depth": partial(_published, "depth"),
    "published-hybrid": partial(_by_depth, DepthSegmenter.as_published),
}
_PICTURES: dict[str, Callable[[Frame], Grey]] = {
    "depth": lambda frame: to_8_bit(frame.depth),
    "color": _color_of,
    "rgbd": lambda frame: np.dstack([_color_of(frame), to_8_bit(frame.depth)]),
}
_FEEDS = ("depth", "color", "joined")
OPENCV = tuple(f"{peer}-{feed}" for peer in ("MOG2", "KNN") for feed in (*_FEEDS, "rgbd"))
BGSLIBRARY = tuple(f"{peer}-{feed}" for peer in bgslibrary.CLASSES for feed in _FEEDS)


def needs_color(name: str) -> bool:
    return not name.endswith(("depth", "hybrid"))


def available_methods() -> tuple[str, ...]:
    return (*_OURS, *OPENCV, *(BGSLIBRARY if bgslibrary.is_installed() else ()))


def check_method(name: str) -> None:
    if name in available_methods():
        return
    if name in BGSLIBRARY:
        raise InputError(f"{name} needs pybgs. Install the `rivals` extra: see docs/evaluation.md.")
    raise InputError(f"There is no method {name!r}. The methods: {', '.join(available_methods())}")


class Contest:
    """Runs methods side by side. A joined mask is the union of two that may be running anyway."""

    def __init__(self, names: Sequence[str], fps: float) -> None:
        self._parts = {name: _parts_of(name) for name in names}
        needed = dict.fromkeys(part for parts in self._parts.values() for part in parts)
        self._methods = {
            part: _OURS[part](fps) if part in _OURS else _peer(part) for part in needed
        }

    def masks(self, frame: Frame) -> dict[str, Mask]:
        found = {part: method(frame) for part, method in self._methods.items()}
        return {name: found[parts[0]] | found[parts[-1]] for name, parts in self._parts.items()}


def _parts_of(name: str) -> list[str]:
    peer, _, feed = name.partition("-")
    return [f"{peer}-depth", f"{peer}-color"] if feed == "joined" else [name]


def _peer(name: str) -> Method:
    peer, _, feed = name.partition("-")
    model: Subtractor | bgslibrary.Rival
    if peer in bgslibrary.CLASSES:
        model = bgslibrary.Rival(peer)
    else:
        model = Subtractor("KNN" if peer == "KNN" else "MOG2")
    return lambda frame: model.cleaned_mask(_PICTURES[feed](frame))
