"""What lies where someone may have left unseen: bedding, or that very sleeper.

Such a track is dormant: not counted, but kept out of the background. Bedding never moves, so a
turn in bed counts it again.
"""

from collections.abc import Sequence
from math import inf

from depthcount.counting.people.identity import MOST_EVIDENCE
from depthcount.counting.people.track import BED, Track

PATIENCE = 3600.0  # seconds; a sleeper turns sooner
SETTLING = 2.5  # seconds in which what changed during a gap still shows as movement
FLICKER = 0.005  # m² of bedding that noise seems to move
TURN = 0.012  # m² that move beyond that, times seconds


def begin(track: Track, offset: float) -> None:
    track.dismiss()
    track.restlessness = 0.0
    track.dormant_since = offset if track.is_low else inf


def review(track: Track, others: Sequence[Track], offset: float, seconds: float) -> None:
    """Once anyone or any pet has come to the bed, movement in it proves nothing."""
    waited = offset - track.dormant_since
    if waited <= SETTLING:
        return
    visited = any(
        other.is_person or other.travel > BED
        for other in others
        if other is not track and other.distance_to(track.x, track.y) < BED
    )
    if waited > PATIENCE or visited:
        track.dormant_since = inf
        return
    moving = track.body.moving if track.body else 0.0
    track.restlessness = max(track.restlessness + (moving - FLICKER) * seconds, 0.0)
    if track.restlessness > TURN:
        track.dormant_since, track.is_person, track.evidence = inf, True, MOST_EVIDENCE
        track.was_dismissed = track.came_escorted = False
