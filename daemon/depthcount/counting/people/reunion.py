"""Finds the person whom a new track really is, so that nobody counts twice."""

from collections.abc import Iterable, Sequence
from math import dist

from depthcount.counting.people import probes
from depthcount.counting.people.bodies import Body
from depthcount.counting.people.identity import ARMS_LENGTH, BESIDE, HAND, HEAD, PROOF, SURE
from depthcount.counting.people.leftovers import bodies_in_bed, is_on_scrap
from depthcount.counting.people.looks import KNEE, has_head
from depthcount.counting.people.scene import Scene
from depthcount.counting.people.track import BED, DROP, LOW, SCRAP, Track

FALLEN = 0.2  # m²
SLIP, STRIDE = 1.5, 0.5  # seconds
ROAM = 3.0  # metres that someone may go unseen


def find_fallen(track: Track, people: Sequence[Track]) -> Track | None:
    """Someone who was sinking, and was lost just where this large, moving body appeared."""
    body, (born, x, y) = track.body, track.first
    if not body or body.area < FALLEN or body.moving < FALLEN / 2:
        return None
    lost = [p for p in people if not (p.body or p.is_low or p.bedside or p.in_doubt)]
    if body.length > 1 and body.top < track.stature - 0.1 and track.stature > 0.85:
        # Long and sinking, as no cart or dog is. The picture's edge may have hidden the rest.
        sunk = [p for p in lost if p.seen_at < born + 1 and p.top < 0.8 * p.stature]
    else:
        sunk = [p for p in lost if p.seen_at < born + 0.4 and body.top < p.height < 0.8 * p.stature]
    return next((person for person in sunk if person.distance_to(x, y) < BESIDE), None)


def find_earlier(track: Track, people: Sequence[Track], scene: Scene) -> Track | None:
    """People come in at the edges. One who appears elsewhere was here already, if anyone is
    missing, or has risen from where they lay."""
    born, x, y = track.first
    sits_up = bool(track.body and track.body.bottom > KNEE and track.has_risen)

    def could_be(person: Track) -> bool:
        reach = 0.0 if person.body else min(0.6 + 1.5 * (track.seen_at - person.seen_at), ROAM)
        if person.body and person.body.crown_area < HAND and not track.from_edge:
            reach = 0.6 * (person.top < track.top)  # They were left with their own arm.
        slight = person.evidence < PROOF or (person.evidence < SURE and person.area < SCRAP)
        on_arm = slight and person.first.offset <= born
        slipped = on_arm or track.seen_at - person.slipped_at < SLIP
        if slipped and person.top < track.top - DROP and not person.is_low:
            return person.distance_to(track.x, track.y) < BESIDE
        if _has_risen_as(person, track) or _led_the_way(person, track):
            return True
        reach = max(reach, 1.3 * (person.is_low and person.moved_at > born - 2))
        at_edge = min(reach, 1.0 if person.screened or (person.is_low and sits_up) else 0.6)
        if person.distance_to(x, y) < (at_edge if track.from_edge else reach):
            return True
        waited = person.screened and person.seen_at < born and person.distance_to(x, y) < reach
        return waited and probes.is_hidden_way(scene, (person.x, person.y), (x, y))

    return min(filter(could_be, people), key=lambda p: p.distance_to(x, y), default=None)


def _led_the_way(person: Track, track: Track) -> bool:
    """What came into the picture a moment earlier was an arm with a bag: it has no crown."""
    just_before = 0 <= track.first.offset - person.first.offset < STRIDE and person.from_edge
    crownless = not person.body or person.body.crown_area < HEAD
    close = person.distance_to(track.x, track.y) < ARMS_LENGTH
    return just_before and crownless and close and person.top < track.top - DROP


def _has_risen_as(person: Track, track: Track) -> bool:
    """They were getting up when their head went to this track, and left theirs the bedding."""
    if not person.bedside or person.is_low or (person.body and has_head(person.body)):
        return False
    return not track.from_edge and dist(track.first[1:], person.bedside.place) < BED


def find_lain_down(person: Track, bodies: Iterable[Body]) -> Body | None:
    """What lies near someone who was upright when sight was lost."""
    near = bodies_in_bed(person, bodies)
    return next((b for b in near if b.length > 1 and b.top < LOW and b.area > FALLEN), None)


def find_slipped_out(track: Track, people: Sequence[Track], scene: Scene) -> Track | None:
    """Someone behind a cupboard, from which a leg has just gone out of the picture."""
    born, x, y = track.first
    glimpse = track.from_edge and track.was_cut and track.area < SCRAP and track.stature > KNEE
    if not glimpse or track.seen_at - born > SLIP or track.moved_at <= born:
        return None
    hidden = (p for p in people if p.screened and p.seen_at < born and p.distance_to(x, y) < ROAM)
    return next((p for p in hidden if probes.is_hidden_way(scene, (p.x, p.y), (x, y))), None)


def find_misled(track: Track, people: Sequence[Track]) -> Track | None:
    """Someone whose track has slipped onto a pair of feet, beside this uncounted head."""
    if not track.body or track.evidence < SURE or track.was_dismissed or not has_head(track.body):
        return None
    misled = filter(is_on_scrap, people)
    return next((p for p in misled if p.distance_to(track.x, track.y) < BESIDE), None)
