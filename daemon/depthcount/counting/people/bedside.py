"""Tells someone who lies down again from the bedding that they leave behind.

Where they get up and walk out of the picture, the heap is all that their track can follow.
"""

from dataclasses import dataclass

from depthcount.counting.people.bodies import Body
from depthcount.counting.people.looks import has_head

BESIDE_BED = 1.5  # metres from where they lay
SWAY, SUNK = 0.12, 0.2  # metres below the height that they rose to
GRADUAL = 0.2  # metres in a frame
SINKING = 0.02  # m² that move as someone lies back


@dataclass(slots=True)
class Bedside:
    """One rise from a place where someone lay."""

    place: tuple[float, float]
    _peak: float = 0.0
    _top: float = 0.0
    _may_have_left: bool = False

    @property
    def is_deserted(self) -> bool:
        """They were last upright at the picture's edge, and nobody saw them sink."""
        return self._may_have_left and self._top < self._peak - SUNK

    def watch(self, body: Body, *, lying: bool) -> None:
        if not lying and has_head(body) and body.top > self._peak - SWAY:
            self._peak = max(self._peak, body.top)
            self._may_have_left = body.at_edge and body.distance_to(*self.place) < BESIDE_BED
        elif not body.cut and body.moving > SINKING and self._top - body.top < GRADUAL:
            self._may_have_left &= body.top > self._peak - SWAY or self._top < self._peak - SUNK
        self._top = body.top
