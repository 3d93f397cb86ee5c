"""Follows bodies, and decides from their history which are people."""

from math import inf

from depthcount.counting.people.absence import Absence, explain
from depthcount.counting.people.bodies import Body
from depthcount.counting.people.looks import has_head, is_upright
from depthcount.counting.people.matching import match
from depthcount.counting.people.scene import Scene
from depthcount.counting.people.track import Track

MAX_TRACKS = 48
SMALLEST = 0.012  # m²
CANDIDATE_MEMORY = 0.4  # seconds
PROOF = 0.12  # seconds of looking like a person
BESIDE = 0.75  # metres within which a new body may be something that a person carries
LEFT_BEHIND = 3.5  # seconds without any movement, after parting from a person
LIFELESS = 11 * 3600.0  # seconds; the soundest sleeper stirs long before


class Tracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self._numbers = 0
        self._offset = self._resumed_at = -inf

    @property
    def people(self) -> list[Track]:
        return [track for track in self.tracks if track.is_person]

    def update(self, scene: Scene, min_height: float) -> list[Track]:
        """Returns the people who are gone."""
        elapsed, self._offset = min(scene.offset - self._offset, 0.2), scene.offset
        bodies = [body for body in scene.bodies.all if body.area >= SMALLEST]
        claimed = set()
        for track, body in zip(self.tracks, match(self.tracks, bodies, scene.offset), strict=True):
            track.body = None
            if body:
                track.follow(body, scene.offset)
                claimed.add(body.number)
        for body in bodies:
            if body.number not in claimed and body.top > 0.5 * min_height:
                self._begin(body, scene.offset)
        for track in [track for track in self.tracks if track.body and not track.is_person]:
            self._weigh(track, scene, elapsed, min_height)
        ended = [track for track in self.tracks if self._has_ended(track, scene, elapsed)]
        self.tracks = [track for track in self.tracks if track not in ended]
        return [track for track in ended if track.is_person]

    def enrol(self, body: Body, offset: float) -> Track:
        """Add someone who was found by other means."""
        self.tracks = [t for t in self.tracks if t.is_person or t.distance_to(body.x, body.y) > 0.5]
        person = self._begin(body, offset)
        person.is_person, person.body = True, None
        return person

    def resume(self, offset: float) -> None:
        """After a time without sight, anyone may have left, and anyone may have come."""
        self.tracks = self.people
        self._numbers = max([self._numbers, *(person.number for person in self.tracks)])
        self._offset = self._resumed_at = offset
        for person in self.tracks:
            person.seen_at = person.felt_at = offset
            person.vx = person.vy = 0.0
            person.in_doubt = True

    def _begin(self, body: Body, offset: float) -> Track:
        self._numbers += 1
        track = Track.begin(self._numbers, body, offset)
        if len(self.tracks) < MAX_TRACKS:
            self.tracks.append(track)
        return track

    def _weigh(self, track: Track, scene: Scene, elapsed: float, min_height: float) -> None:
        body = track.body
        if not body or not is_upright(body, min_height):
            track.evidence = max(track.evidence - elapsed, 0.0)
            return
        people = self.people
        beside = [p for p in people if p.body and p.distance_to(track.x, track.y) < BESIDE]
        head = has_head(body)
        if not head and any(p.distance_to(track.x, track.y) < 0.42 for p in beside):
            return
        track.evidence = min(track.evidence + elapsed, 1.0)
        travel = 0.25 if beside else 0.05 if head else 0.12
        if head and track.first.offset - self._resumed_at < 0.5:
            travel = 0.0
        moving = scene.offset - track.moved_at < 1
        proven = track.evidence >= PROOF and track.sightings >= 2 and track.travel >= travel
        if proven and moving and not scene.is_perched(body):
            self._admit(track, people, scene.offset)

    def _admit(self, track: Track, people: list[Track], offset: float) -> None:
        """People come in at the edges. One who appears elsewhere was here already, if anyone
        is missing, or has risen from where they lay."""
        born, x, y = track.first
        missing = [
            person
            for person in people
            if not track.from_edge or person.distance_to(x, y) < 0.6
            if (person.is_low and person.distance_to(x, y) < 1.3)
            or (not person.body and person.distance_to(x, y) < _reach(offset - person.seen_at))
        ]
        if missing:
            min(missing, key=lambda person: person.distance_to(x, y)).continue_as(track)
            self.tracks.remove(track)
            return
        track.is_person = True
        for person in people:
            parted = person.distance_to(x, y) < BESIDE + 0.3 and born - person.walked_at < 4
            if parted and not track.from_edge:
                track.split_at = person.split_at = offset

    def _has_ended(self, track: Track, scene: Scene, elapsed: float) -> bool:
        offset = scene.offset
        if not track.is_person:
            return offset - track.seen_at > max(CANDIDATE_MEMORY, 1.5 * elapsed)
        if track.split_at is not None:
            if offset - track.split_at > 3 * LEFT_BEHIND:
                track.split_at = None
            elif offset - track.moved_at > LEFT_BEHIND and track.travel < 1.0:
                return True
        if track.body:
            return offset - track.moved_at > LIFELESS
        absence = explain(track, self.tracks, scene)
        track.in_doubt &= absence is not Absence.MERGED
        if track.in_doubt:
            return offset - track.felt_at > Absence.LEFT.value
        if absence is Absence.MERGED and offset - track.moved_at > LIFELESS:
            return True
        if absence not in (Absence.LEFT, Absence.UNEXPLAINED):
            if offset - track.seen_at < absence.value:
                track.felt_at = offset
            return offset - track.felt_at > 1.0
        return offset - track.felt_at > max(absence.value, 2.5 * elapsed)


def _reach(seconds: float) -> float:
    return min(0.6 + 1.5 * seconds, 3.0)
