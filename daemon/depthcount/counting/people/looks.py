"""What a body looks like. Looks decide what a track is, never whether it is followed."""

from enum import Enum
from math import sqrt

from depthcount.counting.people.bodies import Body

TALLEST = 2.2  # metres, with a hat
TALL = 1.4  # metres; above it there are few things that move by themselves
SEATED = 1.22  # metres
SHORTFALL = 0.03  # metres by which a stride lowers the top of a head
THIN = 0.085  # metres; a door or a hanging cloth has less breadth than the slimmest child
ROOTED = 0.27


class Look(Enum):
    """The value is the evidence of a person that each second of it gives."""

    PERSON = 1.0
    UNCLEAR = 0.0
    THING = -1.0


def is_sheet(body: Body) -> bool:
    """A door or a curtain."""
    return body.breadth < THIN and body.top - body.bottom > 0.9 and not has_head(body)


def has_head(body: Body) -> bool:
    """A head on top of something wider. Where the picture cuts it off, it is at least narrow."""
    # A low head must also fill its outline, which a handle or a hand does not.
    widest = 0.34 if body.top >= TALL else min(0.26, max(sqrt(body.crown_area / 0.42), 0.16))
    slim = body.crown > 0.14 and body.top - body.bottom > 0.35 and body.girth > body.crown
    return 0.09 <= body.crown <= widest and (body.girth >= body.crown + 0.05 or slim)


def look(body: Body, min_height: float) -> Look:
    tall, standing, head = body.top >= TALL, body.top - body.bottom > 0.55, has_head(body)
    if body.top > TALLEST or is_sheet(body) or (body.girth > 0.9 and not head):
        return Look.THING
    if body.top < min_height - SHORTFALL or body.upper_area < 0.025 or body.girth < 0.17:
        return Look.UNCLEAR
    peeping = tall and head and body.top - body.bottom < 0.7
    if body.breadth < (THIN / 2 if peeping else THIN) or body.rooted > ROOTED:
        return Look.UNCLEAR
    if tall:
        return Look.PERSON if body.crown < 0.7 else Look.UNCLEAR
    if head and (body.top - body.bottom > 0.35 or not body.cut):
        seated = body.top > SEATED and body.girth < 0.95  # in a wheelchair
        return Look.PERSON if body.girth < 0.72 or seated else Look.UNCLEAR
    if body.cut and standing and _is_trunk(body):
        return Look.PERSON
    return Look.UNCLEAR if body.at_edge or body.girth < 0.58 else Look.THING


def _is_trunk(body: Body) -> bool:
    """Legs and hips, with the rest out of the picture. The front of a cart is deeper."""
    legs = body.top - body.bottom > 0.85 and body.girth < 0.68 and body.breadth < 0.42
    return legs or (body.girth < 0.58 and body.crown < 0.5)
