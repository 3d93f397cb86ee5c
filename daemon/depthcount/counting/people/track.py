"""One body, followed from frame to frame."""

from collections import deque
from dataclasses import dataclass, field
from math import exp, hypot, inf
from typing import NamedTuple

from depthcount.counting.people.bedside import Bedside
from depthcount.counting.people.bodies import Body
from depthcount.counting.people.looks import has_head, shows_face
from depthcount.counting.people.outset import Outset

MAX_SPEED = 4.5  # metres a second
VELOCITY_SECONDS, HEIGHT_SECONDS = 0.15, 0.2  # time constants
COAST = 1.0  # seconds for which an unseen walker is taken to walk on
WALKING = 0.3  # metres a second
STIR = 0.004  # m² of a body that must move for it to count as movement
LOW = 1.15  # metres; a sleeper's hip, on a high bed
LIFT = 0.12  # metres
REST = 3.0  # seconds; whoever was low for less was on their way down, and leaves no bedding
LEGS, SCRAP = 0.6, 0.06  # of the height, and m²
PATH_LENGTH = 150
DROP = 0.4  # metres between two frames, which is a change of body rather than of posture
TRUNK = 0.35  # metres
BED = 1.4  # metres around a sleeper


class Step(NamedTuple):
    offset: float
    x: float
    y: float


@dataclass(slots=True, weakref_slot=True, eq=False)
class Track:
    number: int
    x: float
    y: float
    height: float
    first: Step
    seen_at: float  # when it last had a body of its own
    felt_at: float  # when it was last seen, or its absence had a good reason
    moved_at: float
    body: Body | None = None  # in this frame
    from_edge: bool = False
    at_edge: bool = False
    vx: float = 0.0
    vy: float = 0.0
    sightings: int = 0
    stature: float = 0.0  # the greatest height
    travel: float = 0.0  # the farthest it has been from where it began
    area: float = 0.0  # of its last body
    bulk: float = 0.0  # while low, the area of all its parts
    top: float = 0.0
    lowest_top: float = inf
    outset: Outset = field(default_factory=Outset)
    was_held_up: bool = False  # It rose beside someone who stood still.
    walked_at: float = -inf
    rested_at: float = -inf
    slipped_at: float = -inf  # when its top last dropped, as if onto a foot or a seat
    was_cut: bool = False
    cut_at: float = -inf
    was_dismissed: bool = False  # as a thing
    dormant_since: float = inf  # dismissed as bedding, which may have been wrong
    restlessness: float = 0.0  # while dormant
    bedside: Bedside | None = None
    is_low: bool = False  # a person who lies or crouches
    lay_at: tuple[float, float] = (0.0, 0.0)
    lain_for: float = 0.0  # seconds lain since they last rose
    is_person: bool = False
    is_faceless: bool = False  # a person who has never shown a head, or a chest
    evidence: float = 0.0  # that it is one, in seconds
    screened: bool = False  # unseen, behind something that does not move
    slipped_out: bool = False  # from behind that, and out of the picture
    in_doubt: bool = False  # not seen since the sensor was last away
    own_way: float = 0.0  # metres walked with nobody beside it
    headless_way: float = 0.0  # metres gone without showing a head, less those with one
    posed_for: float = 0.0  # seconds at rest with a head, which no chair has
    thinglike_for: float = 0.0  # seconds at rest, less those in which it was not
    came_escorted: bool = False
    path: deque[Step] = field(default_factory=lambda: deque(maxlen=PATH_LENGTH))  # not yet counted

    @classmethod
    def begin(cls, number: int, body: Body, offset: float) -> "Track":
        first = Step(offset, body.x, body.y)
        track = cls(number, body.x, body.y, body.top, first, offset, offset, offset)
        track.from_edge = body.at_edge and body.area < 0.2
        track.follow(body, offset)
        return track

    @property
    def speed(self) -> float:
        return hypot(self.vx, self.vy)

    @property
    def is_dormant(self) -> bool:
        return self.dormant_since < inf

    @property
    def has_risen(self) -> bool:
        return self.top > self.lowest_top + LIFT

    def distance_to(self, x: float, y: float) -> float:
        return hypot(self.x - x, self.y - y)

    def is_twin_of(self, other: "Track") -> bool:
        """With the head out of the picture, a shoulder or a backpack passes for a second person."""
        both_cut = self.was_cut and other.was_cut and other.body is not None
        return both_cut and other.distance_to(self.x, self.y) < TRUNK

    def expected(self, offset: float) -> tuple[float, float]:
        ahead = 0.0 if self.is_low else min(offset - self.seen_at, COAST)
        return self.x + self.vx * ahead, self.y + self.vy * ahead

    def _lies(self, body: Body) -> bool:
        if not (self.is_person or self.is_dormant) or body.top > LOW:
            return False
        if body.top > 0.85 * self.stature:  # On a high bed, a child lies nearly as tall as it is.
            return self.is_low and not has_head(body)
        if body.cut and self.speed > 2 * WALKING and not self.is_low:  # A stride is as long.
            return False
        if self.is_low or body.girth > (0.85 if has_head(body) else min(0.85, 0.55 * self.stature)):
            return True
        crouching = body.top < 0.6 * self.stature and body.area > 0.08 and not body.at_edge
        return crouching and self.speed < WALKING

    def follow(self, body: Body, offset: float) -> None:
        if not self.is_person and not self.at_edge and body.top > self.top + 0.25:
            self.path.clear()  # That was someone else's foot or hand.
        if body.top < self.top - DROP:
            self.slipped_at = offset
        was_low, self.is_low = self.is_low, self._lies(body)
        # Someone lying has no head on top: a hip or a knee may be highest.
        x, y = (body.middle_x, body.middle_y) if self.is_low else (body.x, body.y)
        if self.is_low and not was_low:
            self.lay_at = x, y
        if was_low:
            self.lain_for += offset - self.seen_at
        if was_low and not self.is_low:
            self._rise()
        if self.bedside:
            self.bedside.watch(body, lying=self.is_low)
        # The last scrap of a pair of legs need not reach the edge that has cut them off so far.
        shins = body.area < 2 * SCRAP and body.top < LEGS * self.height
        cut = body.cut or (self.was_cut and shins)
        if elapsed := offset - self.seen_at:
            if was_low == self.is_low:
                self._steer(x, y, elapsed)
            if self.came_escorted and self.speed < WALKING and has_head(body):
                self.posed_for += elapsed
            # A top that the picture cuts off says only that they are at least that tall.
            if not cut or self.is_low or body.top > self.height:
                self.height += (body.top - self.height) * (1 - exp(-elapsed / HEIGHT_SECONDS))
        self.x, self.y, self.body, self.area, self.at_edge = x, y, body, body.area, body.at_edge
        self.top, self.was_cut = body.top, cut
        self.is_faceless = self.is_faceless and not shows_face(body)
        self.cut_at = offset if body.cut else self.cut_at
        self.lowest_top = min(self.lowest_top, body.top)
        self.seen_at = self.felt_at = offset
        self.sightings += 1
        self.in_doubt = self.screened = self.slipped_out = False
        self.stature = max(self.stature, self.height)
        self.travel = max(self.travel, self.distance_to(self.first.x, self.first.y))
        if self.speed < WALKING:
            self.rested_at = offset
        if body.moving >= STIR:
            self.moved_at = offset
            if self.speed > WALKING:
                self.walked_at = offset
        self.path.append(Step(offset, x, y))

    def dismiss(self) -> None:
        """It is a thing, until it moves from here."""
        self.is_person, self.evidence, self.was_dismissed = False, min(self.evidence, 0.0), True
        self.thinglike_for = 0.0
        self.first, self.travel, self.bedside = self.first._replace(x=self.x, y=self.y), 0.0, None

    def move_to(self, x: float, y: float, height: float) -> None:
        """Its coordinates changed, which is no movement."""
        first = self.first
        self.first = Step(first.offset, first.x + x - self.x, first.y + y - self.y)
        self.lay_at = x, y
        self.stature += height - self.height
        self.x, self.y, self.height = x, y, height
        self.path.clear()

    def continue_as(self, other: "Track") -> None:
        """`other` turned out to be this same person."""
        if self.is_low:
            self._rise()
        else:
            self.bedside = None
        for name in ("x", "y", "height", "top", "vx", "vy", "body", "area", "at_edge", "path"):
            setattr(self, name, getattr(other, name))
        self.seen_at = self.felt_at = self.moved_at = other.seen_at
        self.is_low = False

    def _rise(self) -> None:
        """A track that falls back onto the bedding for a moment is still on the same rise."""
        if self.lain_for > REST:
            self.bedside, self.lain_for = Bedside((self.x, self.y)), 0.0

    def _steer(self, x: float, y: float, elapsed: float) -> None:
        vx, vy = (x - self.x) / elapsed, (y - self.y) / elapsed
        share = max(1 - exp(-elapsed / VELOCITY_SECONDS), 1 / self.sightings)
        self.vx += share * (vx - self.vx)
        self.vy += share * (vy - self.vy)
        if (speed := self.speed) > MAX_SPEED:
            self.vx, self.vy = self.vx * MAX_SPEED / speed, self.vy * MAX_SPEED / speed
