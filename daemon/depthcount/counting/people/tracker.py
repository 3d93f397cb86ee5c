"""Follows bodies from frame to frame."""

from math import inf

from depthcount.counting.people import dormancy, identity, leftovers
from depthcount.counting.people.absence import Absence, explain
from depthcount.counting.people.bodies import Body
from depthcount.counting.people.looks import KNEE, shows_face
from depthcount.counting.people.matching import match
from depthcount.counting.people.pets import RestingPets
from depthcount.counting.people.reunion import (
    find_earlier,
    find_fallen,
    find_lain_down,
    find_misled,
    find_slipped_out,
)
from depthcount.counting.people.scene import Scene
from depthcount.counting.people.track import COAST, Track

MAX_TRACKS = 48
SMALLEST = 0.012  # m²
FLAT = 0.1  # metres; lower is a mat, or a fault of the floor
CANDIDATE_MEMORY = 0.4  # seconds
GLIMPSE_MEMORY = 2.0  # seconds, for what may have been a neighbour's shoulder
BLINK = 0.45  # seconds without sight that are no more than dropped frames; or one slow one
GETTING_UP = 5.0  # seconds; nobody leaves a bed and the picture in less
PARTING = 4.0  # seconds after walking in which someone may put a thing down


class Tracker:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self.tracks: list[Track] = []
        self.pets = RestingPets(shape)
        self._numbers = 0
        self._interval = 0.0  # between the last two frames
        self._gap = 0.0  # the last time without sight
        self._offset = self._resumed_at = -inf

    @property
    def people(self) -> list[Track]:
        return [track for track in self.tracks if track.is_person]

    @property
    def kept(self) -> list[Track]:
        """Those who must not join the background."""
        return [track for track in self.tracks if track.is_person or track.is_dormant]

    def update(self, scene: Scene, min_height: float) -> list[Track]:
        """Returns the people who are gone."""
        self._interval, self._offset = scene.offset - self._offset, scene.offset
        elapsed = min(self._interval, 0.2)
        bodies = [body for body in scene.bodies.all if body.area >= SMALLEST and body.top > FLAT]
        for body in self._follow(bodies, scene.offset):
            if body.top > 0.5 * min_height:
                self._begin(body, scene.offset)
        for track in self.tracks:
            identity.weigh(track, self.tracks, scene, elapsed, min_height)
            if track.is_low and track.body:
                track.bulk = leftovers.bulk_of(track, bodies, self.people)
        for track in list(self.tracks):
            if track.is_dormant:
                dormancy.review(track, self.tracks, scene.offset, elapsed)
            if not track.is_person:
                if track.body:
                    self._admit(track, scene)
            elif leftovers.is_thing(track, scene, elapsed):
                if track.bedside:
                    dormancy.begin(track, scene.offset)
                else:
                    track.dismiss()
        ended = [t for t in self.tracks if not t.body and self._has_ended(t, scene, elapsed)]
        if ended:
            for track in ended:
                if not track.is_person and (left := find_slipped_out(track, self.people, scene)):
                    left.slipped_out = True
            self.tracks = [track for track in self.tracks if track not in ended]
        return [track for track in ended if track.is_person]

    def enrol(self, body: Body, offset: float) -> Track:
        """Add someone who was found by other means."""
        self.tracks = [t for t in self.tracks if t.is_person or t.distance_to(body.x, body.y) > 0.5]
        person = self._begin(body, offset)
        person.is_person, person.evidence, person.body = True, identity.MOST_EVIDENCE, None
        return person

    def resume(self, offset: float) -> None:
        """After a time without sight, anyone may have left, and anyone may have come."""
        if offset - self._offset < min(max(BLINK, 2.5 * self._interval), COAST):
            return
        self.tracks = self.kept
        self._numbers = max([self._numbers, *(person.number for person in self.tracks)])
        self._gap, self._offset, self._resumed_at = offset - self._offset, offset, offset
        for person in self.tracks:
            person.seen_at = person.felt_at = offset
            person.vx = person.vy = 0.0
            person.in_doubt = True
            if person.is_dormant:
                person.dormant_since = offset  # What moved meanwhile was not seen to.

    def _follow(self, bodies: list[Body], offset: float) -> list[Body]:
        """Returns the bodies that are nobody's."""
        matched = match(self.tracks, bodies, offset)
        claimed = {body.number for body in matched if body}
        for track, own in zip(self.tracks, matched, strict=True):
            body, unsure = own, False
            if track.in_doubt and track.is_low:
                unsure = leftovers.has_left_bed(track, bodies)
            elif track.in_doubt and not body:
                body = find_lain_down(track, (b for b in bodies if b.number not in claimed))
                unsure = body is not None and body.top > KNEE  # No bedding lies on the floor.
            track.body = None
            if body:
                track.follow(body, offset)
                claimed.add(body.number)
            if unsure and self._gap > GETTING_UP:
                dormancy.begin(track, offset)
        return [body for body in bodies if body.number not in claimed]

    def _begin(self, body: Body, offset: float) -> Track:
        self._numbers += 1
        track = Track.begin(self._numbers, body, offset)
        if len(self.tracks) < MAX_TRACKS:
            self.tracks.append(track)
        return track

    def _admit(self, track: Track, scene: Scene) -> None:
        people, offset = self.people, scene.offset
        after_gap = track.first.offset - self._resumed_at < 0.5
        proven = identity.is_proven(track, people, offset, after_gap=after_gap)
        found = find_earlier(track, people, scene) if proven else find_fallen(track, people)
        if earlier := found or find_misled(track, people):
            earlier.continue_as(track)
            self.tracks.remove(track)
            return
        if not proven or self.pets.explain_track(track, scene):
            return
        if leftovers.is_bedding(track, people):
            track.dismiss()
            return
        track.dormant_since = inf
        track.is_person, track.is_faceless = True, not (track.body and shows_face(track.body))
        for other in self.tracks:
            if other is not track and other.distance_to(track.x, track.y) < identity.BESIDE:
                track.came_escorted = True
                parted = not track.from_edge and other.distance_to(*track.first[1:]) < 1
                if parted and offset - other.walked_at < PARTING:  # Either may be the thing.
                    other.came_escorted, other.own_way, other.posed_for = True, 0.0, 0.0

    def _has_ended(self, track: Track, scene: Scene, elapsed: float) -> bool:
        offset = scene.offset
        if not track.is_person:
            unseen = offset - track.seen_at
            return track.sightings < 2 or unseen > max(CANDIDATE_MEMORY, 1.5 * elapsed)
        absence = explain(track, self.tracks, scene)
        if absence is Absence.MERGED:
            track.in_doubt = track.slipped_out = False
        if track.in_doubt or track.slipped_out or track.evidence < identity.SURE:
            absence = Absence.LEFT
        missed = offset - track.felt_at > max(Absence.LEFT.value, 2.5 * elapsed)
        if missed and absence is Absence.BEHIND_SOMEONE:  # They were gone before the other came.
            absence = Absence.UNEXPLAINED
        if absence in (Absence.LEFT, Absence.UNEXPLAINED):
            return offset - track.felt_at > max(absence.value, 2.5 * elapsed)
        track.felt_at = offset
        glimpsed = track.came_escorted and track.evidence < 2 * identity.SURE
        return bool(offset - track.seen_at > (GLIMPSE_MEMORY if glimpsed else absence.value))
