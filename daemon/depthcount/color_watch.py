"""Says when fusion has been without usable colour for longer than a moment."""

from math import inf

from depthseg import ColorFault

PATIENCE = 1.0  # seconds; the camera starts after depth does, and drops a picture now and then

WARNINGS = {
    "missing": "No colour is arriving, so depth carries on alone. Replug the Kinect, on a USB "
    'port of its own, or set segmentation.model to "depth".',
    "dark": "It is too dark for colour, so depth carries on alone until there is light again.",
}


class ColorWatch:
    def __init__(self) -> None:
        self._since = inf

    def warnings(self, fault: ColorFault | None, offset: float) -> tuple[str, ...]:
        """Call for every frame."""
        self._since = min(self._since, offset) if fault else inf
        return (WARNINGS[fault],) if fault and offset - self._since >= PATIENCE else ()
