"""How a body behaves before it is known, which tells the lower half of someone from a dog or cart.

As someone walks into the picture, the height at which it cuts them off climbs. A dog's back or a
cart's deck is soon reached, and from then on only grows longer.
"""

from dataclasses import dataclass
from math import inf

from depthcount.counting.people.bodies import Body
from depthcount.counting.people.hair import HEAD
from depthcount.counting.people.looks import LOADED, is_chest

RUNG = 0.03  # metres; more than the noise of a level top
CLIMB_MEMORY, DECK_MEMORY = 0.1, 1.5  # seconds
DECK = 0.34, 0.12  # metres: longer than a head, and deeper than a slice through a trunk shows
PUSHED = 0.6  # metres


@dataclass(slots=True)
class Outset:
    pushed: float = 0.0  # metres gone ahead of someone, while it was plainly a thing
    _peak: float = -inf
    _climbed_at: float = -inf
    _deck_at: float = -inf

    def watch(self, body: Body, offset: float) -> None:
        if body.top > self._peak + RUNG:
            self._peak, self._climbed_at = body.top, offset
        if body.top < LOADED and body.crown > DECK[0] and body.crown_area > DECK[1] * body.crown:
            self._deck_at = offset

    def is_climbing(self, offset: float) -> bool:
        return offset - self._climbed_at < CLIMB_MEMORY

    def is_load(self, body: Body, offset: float) -> bool:
        """What a cart carries may pass for a trunk where it is cut off, or for a head far away."""
        if self.pushed > PUSHED:
            return body.top < LOADED + HEAD
        slim_chest = is_chest(body) and body.breadth < 0.3
        on_deck = body.cut and offset - self._deck_at < DECK_MEMORY
        return on_deck and body.top < LOADED and not slim_chest
