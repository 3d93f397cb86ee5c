"""Decides from its history whether a track is a person, who walks in and has a head."""

from collections.abc import Sequence

from depthcount.counting.people import probes
from depthcount.counting.people.bodies import Body
from depthcount.counting.people.looks import (
    KNEE,
    LOADED,
    SEATED,
    SHORTFALL,
    TALL,
    Look,
    has_head,
    is_bare_head,
    is_chest,
    is_slender,
    look,
    may_be_cloth,
)
from depthcount.counting.people.scene import Scene
from depthcount.counting.people.track import WALKING, Track

PROOF, DISPROOF = 0.12, -0.2  # seconds of evidence
SURE = 0.25  # enough to stay counted while hidden
MOST_EVIDENCE = 1.0  # from here on, only rolling along like a cart counts against it
BESIDE = 0.8  # metres within which a body may be something that a person carries or pushes
ARMS_LENGTH = 0.45  # metres
HAND, HEAD, LIMB, CHEST = 0.011, 0.016, 0.03, 0.1  # m²
ROLLED = 1.6  # metres; farther than any bed is long, at a height that nobody crawls at
OWN_WAY = 0.6  # metres to walk alone, which nothing that is carried does


def weigh(
    track: Track, others: Sequence[Track], scene: Scene, seconds: float, min_height: float
) -> None:
    """Add what this frame shows to the track's evidence."""
    body = track.body
    if not body:
        return
    if track.is_person and _was_mistaken(track, body, scene.offset, min_height):
        track.evidence = DISPROOF
        return
    rolling = _is_rolling(track, body, others)
    if not track.is_person:  # Or a resting arm would gather enough to count when it moves.
        track.evidence = min(track.evidence, 0.6 * MOST_EVIDENCE)
    if track.evidence >= MOST_EVIDENCE and track.own_way >= OWN_WAY and not rolling:
        return
    near = [
        other
        for other in others
        if other is not track and (other.is_person or other.top > track.top)
        if other.distance_to(track.x, track.y) < BESIDE
    ]
    if scene.offset - track.walked_at < 0.3:
        way = track.speed * seconds
        track.own_way += 0 if near else way
        track.headless_way += 0 if body.cut else -way if has_head(body) else way
    if track.evidence >= MOST_EVIDENCE and not rolling:
        return
    taller = [other for other in near if other.body and other.top > body.top]
    seen = look(body, min_height)
    track.outset.watch(body, scene.offset)
    if not track.is_person and (track.outset.pushed or (seen is Look.THING and not body.cut)):
        gone = track.outset.pushed + track.speed * seconds * (seen is Look.THING)
        track.outset.pushed = gone if _is_pushed(track, others) else 0.0
    if seen.value > 0:
        seen = _look_closely(track, body, seen, near, taller, scene)
    if seen.value > 0 and not track.is_person and _is_held_up(track, body, others, scene.offset):
        seen = Look.UNCLEAR
    if seen is Look.THING and track.is_person and not rolling and body.top < 0.85 * track.stature:
        seen = Look.UNCLEAR  # They have bent or lain down.
    if seen is not Look.UNCLEAR:
        alone = not (track.was_dismissed or any(other.is_person for other in near))
        _add(track, body, seen, seconds, alone=alone)
    elif not body.cut:
        _fade(track, body, taller, seconds)


def _is_rolling(track: Track, body: Body, others: Sequence[Track]) -> bool:
    """Like a cart: lying but on the move, or long and headless and never any taller."""
    if track.is_low:
        rolled = body.top > 0.85 and track.distance_to(*track.lay_at) > ROLLED
        return rolled and (track.stature < TALL or _is_pushed(track, others))  # or they stoop
    level = 0.85 * track.stature < body.top < LOADED and body.girth > 0.8
    return level and track.speed > WALKING and not (body.cut or has_head(body))


def _add(track: Track, body: Body, seen: Look, seconds: float, *, alone: bool) -> None:
    """Alone, and seen to be someone, it no longer matters that it seemed a door or a cart."""
    if alone and (seen is Look.PLAIN or (is_chest(body) and seen.value > 0 and track.has_risen)):
        track.evidence = max(track.evidence, 0.0) + seconds * seen.value
    elif seen is Look.LIKELY:  # One frame of it proves nothing, however few there are.
        track.evidence += min(seconds * seen.value, 0.6 * PROOF)
    else:
        gain = seconds * min(seen.value, 1.0)
        if not (track.is_person or has_head(body)):  # Nor does one frame of a swinging door.
            gain = min(gain, 0.9 * PROOF)
        track.evidence = max(track.evidence + gain, 1.5 * DISPROOF)


def _fade(track: Track, body: Body, taller: Sequence[Track], seconds: float) -> None:
    """An arm is a head only in passing."""
    above = [other for other in taller if other.top > body.top + 0.1 * has_head(body)]
    if not track.is_person:
        least = -PROOF if any(other.is_person for other in above) and body.top > 0.9 else 0.0
        track.evidence = max(track.evidence - seconds, min(track.evidence, least))
    elif track.evidence > 0 and any(other.is_person or not track.is_low for other in above):
        track.evidence = max(track.evidence - seconds, 0.0)


def _was_mistaken(person: Track, body: Body, offset: float, min_height: float) -> bool:
    """What seemed someone's lower half has come on, and is all there is of a dog or a cart."""
    if person.stature >= min_height - SHORTFALL or person.speed < WALKING:
        return False
    if person.evidence >= MOST_EVIDENCE and (person.is_low or person.travel < 1):
        return False  # They were found sitting on the floor, and lie back.
    return body.girth > body.top if not body.cut else person.outset.is_load(body, offset)


def _is_pushed(track: Track, others: Sequence[Track]) -> bool:
    return track.speed > WALKING and any(
        other.distance_to(track.x, track.y) < 2 * BESIDE
        for other in others
        if other.is_person and other is not track
    )


def _is_held_up(track: Track, body: Body, others: Sequence[Track], offset: float) -> bool:
    """A coat on its way to a hook. Legs, or walking off, show that it is someone after all."""
    people = [other for other in others if other.is_person]
    holders = [p for p in people if p.distance_to(track.x, track.y) < BESIDE]
    if body.bottom < KNEE or (track.speed > 2 * WALKING and not holders):
        return False
    entering = body.at_edge or offset - track.cut_at < 0.3  # which looks like rising
    rising = track.has_risen and track.outset.is_climbing(offset) and not entering
    if rising and all(person.body for person in people):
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
    climbs = track.has_risen and (track.outset.is_climbing(scene.offset) or is_slender(body))
    if (seen is Look.LIKELY and (taller or not climbs)) or track.outset.is_load(body, scene.offset):
        return Look.UNCLEAR
    if any(_is_limb(track, body, other) for other in taller):
        return Look.UNCLEAR
    stays_put = track.speed < WALKING and track.own_way < OWN_WAY
    if (near or stays_put) and probes.is_hanging(scene, body):
        return Look.THING
    return Look.UNCLEAR if probes.is_perched(scene, body) else seen


def _is_limb(track: Track, body: Body, taller: Track) -> bool:
    """Beside someone, it takes a head or a whole chest to be someone else."""
    head = has_head(body)
    if track.is_twin_of(taller) or (not head and taller.distance_to(body.x, body.y) < ARMS_LENGTH):
        return True
    if not (head or track.is_person) and body.top < track.stature - 0.1:  # on its way out
        return True
    if is_bare_head(body):
        return False
    if body.top >= TALL and (track.is_person or taller.top < body.top + 0.15):
        return False
    if body.upper_area < LIMB or body.crown_area < HAND:
        return True
    if track.is_person or (head and body.crown_area > HEAD):
        return False
    in_lap = not track.from_edge and track.travel < ARMS_LENGTH and taller.speed < WALKING
    return in_lap or body.upper_area < (0.5 * CHEST if head else CHEST)


def is_proven(track: Track, people: Sequence[Track], offset: float, *, after_gap: bool) -> bool:
    """`after_gap`: it was there as soon as sight returned, so nobody saw it walk in."""
    body = track.body
    if not body or track.evidence < PROOF or track.sightings < 2:
        return False
    head = has_head(body)
    if track.was_dismissed:
        travel = 0.1
    elif may_be_cloth(body) and not head:
        travel = 0.4
    elif track.from_edge and body.top >= TALL:
        travel = 0.0 if head else 0.1
    elif any(p.body and p.distance_to(track.x, track.y) < BESIDE for p in people):
        travel = 0.25 if track.evidence < 0.5 else 0.02 if track.from_edge and head else 0.1
    elif track.from_edge and head and track.evidence >= SURE:
        travel = 0.02
    elif head:
        travel = 0.0 if after_gap or body.top >= TALL else 0.05
    else:  # A chair that someone uncovers seems to move by half its width.
        travel = 0.1 if track.from_edge or after_gap or body.top > SEATED else 0.3
    return track.travel >= travel and offset - track.moved_at < 1


def is_sure(person: Track) -> bool:
    """Enough to count their passages."""
    return person.evidence >= (SURE if person.came_escorted else PROOF)
