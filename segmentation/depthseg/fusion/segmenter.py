"""The fusion segmenter that users call."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from depthseg.arrays import Color, Depth, Mask, checked_depth
from depthseg.fusion.model import ColorFault, ColorModel
from depthseg.fusion.pictures import checked_color
from depthseg.fusion.published.segmenter import Classifier, PublishedFusion
from depthseg.segmenter import DepthSegmenter, Segmentation


class FusionSegmenter:
    """Separates foreground from background by depth, and by colour that is registered to it.

    Colour never alters the depth background, so `by_depth` may be one that is already running.
    """

    def __init__(self, fps: float = 30, *, by_depth: DepthSegmenter | None = None) -> None:
        self._by_depth = by_depth or DepthSegmenter(fps)
        self._by_color: ColorModel | None = None
        self.color_fault: ColorFault | None = None  # why the last mask was depth's alone

    @staticmethod
    def as_published(
        fps: float = 30, *, classifier: Classifier = "both", luminance: bool = False
    ) -> PublishedFusion:
        """The paper's rules and constants, or one of its classifiers alone: a yardstick.

        It counts in frames, whatever `fps` is.
        """
        return PublishedFusion(classifier, luminance=luminance)

    def configure(self, *, fps: float) -> None:
        """Take new settings and keep the background."""
        self._by_depth.configure(fps=fps)

    def reset(self) -> None:
        """Forget everything: the next frame, of any size, starts the background."""
        self._by_depth.reset()
        self.forget_color()

    def forget_color(self) -> None:
        """The next picture starts the colour background."""
        self._by_color = None

    def apply(self, depth: Depth, color: Color | None, offset: float | None = None) -> Mask:
        """The mask of a frame, 0 or 255. Without colour, or in the dark, it is depth's alone."""
        if color is not None:  # A picture that is refused must not leave its depth learnt.
            color = checked_color(color, checked_depth(depth).shape)
        return self.refine(self._by_depth.segment(depth, offset), color).mask

    def refine(self, seen: Segmentation, color: Color | None) -> Segmentation:
        """Complete what `by_depth` has just found. `labels` stay depth's own."""
        if color is None:
            self.color_fault = "missing"
            return seen
        color = checked_color(color, seen.depth.shape)
        self._by_color = self._by_color or ColorModel(seen.depth.shape)
        refined = self._by_color.refine(seen, color, self._by_depth.repaired_model)
        self.color_fault = "dark" if self._by_color.is_dark else None
        return refined

    def absorb(self, mask: Mask, depth: Depth) -> None:
        """Make what shows under `mask` part of the background."""
        self._by_depth.absorb(mask, depth)
        if self._by_color:
            self._by_color.forget(mask)

    def export_state(self) -> dict[str, NDArray[Any]]:
        """A copy of the depth background, fit for `numpy.savez`. Colour is never part of it."""
        return self._by_depth.export_state()

    def restore_state(self, state: Mapping[str, NDArray[Any]]) -> None:
        """Carry on from `export_state`. A state that does not fit changes nothing."""
        self._by_depth.restore_state(state)
        self.forget_color()
