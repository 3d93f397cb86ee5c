"""What someone leaves behind: a chair, a coat, shoes or bedding.

A track can stay on such a thing when its person goes. Keeping still never shows that, since
sleepers do. There must also have been a moment at which they could leave unseen.
"""

from collections.abc import Iterable, Sequence
from math import dist, inf

from depthcount.counting.people import probes
from depthcount.counting.people.bodies import Body
from depthcount.counting.people.identity import BESIDE, DISPROOF, OWN_WAY, PROOF, SURE
from depthcount.counting.people.looks import KNEE, TALL, THIN, has_head
from depthcount.counting.people.scene import Scene
from depthcount.counting.people.track import BED, LOW, Track

LEFT_BEHIND = 2.5  # seconds without any movement
STEADY = 0.5  # seconds
REMNANT = 900.0  # seconds, for what stays in the picture after a head has left it
LIFELESS = 11 * 3600.0  # seconds; the soundest sleeper stirs long before
SEAT_WIDTH, BALLOON = 0.33, 0.4  # metres
FEET = 0.06  # m²
SHRUNK = 0.78  # of a sleeper's bulk; turning under a duvet takes less, and getting up more


def is_thing(person: Track, scene: Scene, seconds: float) -> bool:
    """Whether a track that was taken for a person has shown that it is none."""
    still, body = scene.offset - person.moved_at, person.body
    if person.evidence <= (0 if person.came_escorted else DISPROOF) or still > LIFELESS:
        return True
    if not body or still < LEFT_BEHIND:
        return False
    # Over hours, noise gives any sitter the look of a thing for a frame.
    change = seconds if _was_brought(person, body, scene) else -seconds
    person.thinglike_for = max(person.thinglike_for + change, 0.0)
    return person.thinglike_for > STEADY or _has_slipped_away(person, body, still)


def _has_slipped_away(person: Track, body: Body, still: float) -> bool:
    """Their head went out of the picture, and their track stayed on something lower."""
    if person.bedside and person.bedside.is_deserted:
        return True
    if person.is_low:
        return False
    if body.cut and body.top < 0.6 * person.stature:
        flat = body.top - body.bottom < 0.1  # The seat that they got up from; legs are not.
        in_bed = person.bedside and person.distance_to(*person.bedside.place) < BESIDE
        if flat or in_bed or still > REMNANT:
            return True
    if _is_seat(body) and body.top < 0.8 * person.stature and person.moved_at < person.cut_at + 0.5:
        return True
    return is_on_scrap(person) and still > REMNANT


def _was_brought(person: Track, body: Body, scene: Scene) -> bool:
    """It never walked by itself."""
    if person.came_escorted and person.evidence < PROOF:
        return True
    if person.is_faceless and person.own_way < OWN_WAY:
        uncovered = not person.from_edge and body.crown > SEAT_WIDTH
        if uncovered or scene.offset - person.moved_at > REMNANT:
            return True
    if person.evidence < SURE and person.own_way < OWN_WAY and _is_seat(body):
        return True
    escorted = person.came_escorted and person.posed_for < LEFT_BEHIND
    if person.is_low:
        just_arrived = escorted and scene.offset - person.walked_at < 3 * LEFT_BEHIND
        return just_arrived and body.length < 0.6 and not body.at_edge
    if person.own_way >= OWN_WAY:  # A balloon drifts in, and a coat takes over a track.
        slight = body.top - body.bottom < BALLOON or body.breadth < THIN
        return slight and probes.is_hanging(scene, body)
    carried = person.headless_way > OWN_WAY and not body.cut
    return (
        (_is_seat(body) and escorted)
        or ((carried or (body.breadth < THIN and body.area > 0.1)) and not has_head(body))
        or probes.is_hanging(scene, body)
    )


def _is_seat(body: Body) -> bool:
    return body.top < TALL and body.crown > SEAT_WIDTH and not body.cut


def is_on_scrap(person: Track) -> bool:
    """Their track follows no more than a pair of feet, or of shoes."""
    return person.height < KNEE and person.area < FEET and not person.at_edge


def is_bedding(track: Track, people: Sequence[Track]) -> bool:
    """It began in the bed of someone who is getting up, and has stayed lower than they are."""
    return any(
        person.bedside
        and dist(track.first[1:], person.bedside.place) < BED
        and person.distance_to(*person.bedside.place) < BED
        and min(track.top, track.height) < min(person.top, LOW)
        for person in people
    )


def bulk_of(sleeper: Track, bodies: Sequence[Body], people: Sequence[Track]) -> float:
    """The area of all that lies there and is nobody else. A duvet parts a sleeper into hills."""
    others = [person.body for person in people if person is not sleeper]
    return sum(b.area for b in bodies_in_bed(sleeper, bodies) if b.top <= LOW and b not in others)


def has_left_bed(sleeper: Track, bodies: Sequence[Body]) -> bool:
    """They lay here when sight was lost, and all that lies here now is too small to be them."""
    lying = sum(body.area if body.top <= LOW else inf for body in bodies_in_bed(sleeper, bodies))
    return 0 < lying < SHRUNK * sleeper.bulk


def bodies_in_bed(sleeper: Track, bodies: Iterable[Body]) -> list[Body]:
    return [body for body in bodies if sleeper.distance_to(body.middle_x, body.middle_y) < BED]
