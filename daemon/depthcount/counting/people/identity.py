"""Decides from its history whether a track is a person.

A person walked in, and cannot appear in mid-room. What came with someone and stays behind
without stirring is a thing.
"""

from collections.abc import Sequence

from depthcount.counting.people import probes
from depthcount.counting.people.bodies import Body
from depthcount.counting.people.looks import KNEE, TALL, THIN, Look, has_head, is_chest, look
from depthcount.counting.people.scene import Scene
from depthcount.counting.people.track import WALKING, Track

PROOF, DISPROOF = 0.12, -0.2  # seconds of evidence
SURE = 0.25  # enough to stay counted while hidden
MOST_EVIDENCE = 1.0  # from here on, only rolling along like a cart counts against it
BESIDE = 0.8  # metres within which a body may be something that a person carries or pushes
ARMS_LENGTH = 0.45  # metres
HAND, HEAD, LIMB, FEET, CHEST = 0.011, 0.016, 0.03, 0.06, 0.1  # m²
ROLLED = 1.6  # metres; farther than any bed is long, at a height that nobody crawls at
OWN_WAY = 0.6  # metres to walk alone, which nothing that is carried does
LEFT_BEHIND = 2.5  # seconds without any movement
REMNANT = 900.0  # seconds, for what stays in the picture after a head has left it
LIFELESS = 11 * 3600.0  # seconds; the soundest sleeper stirs long before


def weigh(
    track: Track, others: Sequence[Track], scene: Scene, seconds: float, min_height: float
) -> None:
    """Add what this frame shows to the track's evidence."""
    body = track.body
    if not body:
        return
    rolling = track.is_low and body.top > 0.85 and track.distance_to(*track.lay_at) > ROLLED
    if track.evidence >= MOST_EVIDENCE and track.own_way >= OWN_WAY and not rolling:
        return
    near = [
        other
        for other in others
        if other is not track and (other.is_person or other.top > track.top)
        if other.distance_to(track.x, track.y) < BESIDE
    ]
    if not near and scene.offset - track.walked_at < 0.3:
        track.own_way += track.speed * seconds
    if track.evidence >= MOST_EVIDENCE and not rolling:
        return
    taller = [other for other in near if other.body and other.top > body.top]
    seen = look(body, min_height)
    if seen.value > 0:
        seen = _look_closely(track, body, seen, near, taller, scene)
    if seen.value > 0 and not track.is_person and _is_held_up(track, body, others):
        seen = Look.UNCLEAR
    if seen is Look.THING and track.is_person and not rolling and body.top < 0.85 * track.stature:
        seen = Look.UNCLEAR  # They have bent or lain down.
    if seen is not Look.UNCLEAR:
        alone = not (track.was_dismissed or any(other.is_person for other in near))
        _add(track, body, seen, seconds, alone=alone)
    elif not body.cut:
        _fade(track, body, taller, seconds)


def _add(track: Track, body: Body, seen: Look, seconds: float, *, alone: bool) -> None:
    """Alone, and seen to be someone, it no longer matters that it seemed a door or a cart."""
    if alone and (seen is Look.PLAIN or (is_chest(body) and seen.value > 0 and track.has_risen)):
        track.evidence = max(track.evidence, 0.0) + seconds * seen.value
    else:
        track.evidence = max(track.evidence + seconds * min(seen.value, 1.0), 1.5 * DISPROOF)


def _fade(track: Track, body: Body, taller: Sequence[Track], seconds: float) -> None:
    """An arm is a head only in passing."""
    above = [other for other in taller if other.top > body.top + 0.1 * has_head(body)]
    if not track.is_person:
        least = -PROOF if any(other.is_person for other in above) and body.top > 0.9 else 0.0
        track.evidence = max(track.evidence - seconds, min(track.evidence, least))
    elif track.evidence > 0 and any(other.is_person or not track.is_low for other in above):
        track.evidence = max(track.evidence - seconds, 0.0)
        track.came_escorted |= not track.evidence


def _is_held_up(track: Track, body: Body, others: Sequence[Track]) -> bool:
    """A coat on its way to a hook. Legs, or walking off, show that it is someone after all."""
    people = [other for other in others if other.is_person]
    holders = [p for p in people if p.distance_to(track.x, track.y) < BESIDE]
    if body.bottom < KNEE or (track.speed > 2 * WALKING and not holders):
        return False
    if track.has_risen and not body.at_edge and all(person.body for person in people):
        track.was_held_up |= any(p.speed < WALKING and not p.is_low for p in holders)
    return track.was_held_up


def _look_closely(
    track: Track,
    body: Body,
    seen: Look,
    near: Sequence[Track],
    taller: Sequence[Track],
    scene: Scene,
) -> Look:
    """Whether what looks like someone still does among its surroundings."""
    if seen is Look.LIKELY and (taller or not track.has_risen):  # A dog comes in level.
        return Look.UNCLEAR
    if any(_is_limb(track, body, other) for other in taller):
        return Look.UNCLEAR
    if near and probes.is_hanging(scene, body):
        return Look.THING
    return Look.UNCLEAR if probes.is_perched(scene, body) else seen


def _is_limb(track: Track, body: Body, taller: Track) -> bool:
    """Beside someone, it takes a head or a whole chest to be someone else."""
    head = has_head(body)
    if track.is_twin_of(taller) or (not head and taller.distance_to(body.x, body.y) < ARMS_LENGTH):
        return True
    if body.top >= TALL and (track.is_person or taller.top < body.top + 0.15):
        return False
    if body.upper_area < LIMB or body.crown_area < HAND:
        return True
    if track.is_person or (head and body.crown_area > HEAD):
        return False
    return body.upper_area < (0.5 * CHEST if head else CHEST)


def is_proven(track: Track, people: Sequence[Track], offset: float, *, after_gap: bool) -> bool:
    """`after_gap`: it was there as soon as sight returned, so nobody saw it walk in."""
    body = track.body
    if not body or track.evidence < PROOF or track.sightings < 2:
        return False
    head = has_head(body)
    if track.was_dismissed:
        travel = 0.1
    elif track.from_edge and body.top >= TALL:
        travel = 0.0 if head else 0.1
    elif any(p.body and p.distance_to(track.x, track.y) < BESIDE for p in people):
        travel = 0.25 if track.evidence < 0.5 else 0.1
    elif track.from_edge and head and track.evidence >= SURE:
        travel = 0.02
    else:
        travel = 0.0 if head and (after_gap or body.top >= TALL) else 0.05 if head else 0.1
    return track.travel >= travel and offset - track.moved_at < 1


def is_sure(person: Track) -> bool:
    """Enough to count their passages."""
    return person.evidence >= (SURE if person.came_escorted else PROOF)


def is_on_scrap(person: Track) -> bool:
    """Their track follows no more than a pair of feet, or of shoes."""
    return person.height < KNEE and person.area < FEET and not person.at_edge


def is_thing(person: Track, scene: Scene) -> bool:
    """Whether a track that was taken for a person has shown that it is none."""
    still, body = scene.offset - person.moved_at, person.body
    if person.evidence <= (0 if person.came_escorted else DISPROOF) or still > LIFELESS:
        return True
    if not body or still < LEFT_BEHIND:
        return False
    doubted = person.came_escorted and person.evidence < PROOF
    if doubted or (person.bedside and person.bedside.is_deserted):
        return True
    if body.cut and not person.is_low and body.top < 0.6 * person.stature:
        flat = body.top - body.bottom < 0.1  # The seat that they got up from; legs are not.
        in_bed = person.bedside and person.distance_to(*person.bedside.place) < BESIDE
        if flat or in_bed or still > REMNANT:
            return True
    if is_on_scrap(person) and not person.is_low and still > REMNANT:
        return True
    if person.is_low:
        just_arrived = person.came_escorted and scene.offset - person.walked_at < 3 * LEFT_BEHIND
        return just_arrived and body.length < 0.6 and not body.at_edge
    seat = body.top < TALL and body.crown > 0.33 and not body.cut
    if seat and body.top < 0.8 * person.stature and person.moved_at < person.cut_at + 0.5:
        return True  # They stepped out of the picture from behind it.
    if person.own_way >= OWN_WAY:
        return False
    return (
        (seat and person.came_escorted)
        or (body.breadth < THIN and body.area > 0.1)
        or probes.is_hanging(scene, body)
    )
