"""What a body looks like. Looks decide what a track is, never whether it is followed."""

from enum import Enum
from math import sqrt

from depthcount.counting.people.bodies import Body

TALLEST = 2.2  # metres, with a hat
TALL = 1.4  # metres; above it there are few things that move by themselves
SEATED = 1.22  # metres
LOADED = 1.3  # metres; someone must see over what they push
SHORTFALL = 0.03  # metres by which a stride lowers the top of a head
THIN = 0.085  # metres; a door or a hanging cloth has less breadth than the slimmest child
ROOTED = 0.27
KNEE = 0.5  # metres
ABOVE_WAIST = 0.27  # metres that there must be of the smallest child
BULK = 0.16  # the most that an upper body shows, as a share of the height squared


class Look(Enum):
    """The value is the evidence of a person that each second of it gives."""

    PLAIN = 4.0
    PERSON = 1.0
    LIKELY = 0.7
    UNCLEAR = 0.0
    THING = -1.0


def is_sheet(body: Body) -> bool:
    """A door or a curtain."""
    if body.breadth >= THIN or body.top - body.bottom <= 0.9:
        return False
    return (body.top > SEATED or body.length > 0.5) and not has_head(body)


def may_be_cloth(body: Body) -> bool:
    """A fold of a curtain at the picture's edge, or the side of someone who steps in."""
    return body.cut and body.top - body.bottom > 0.9 and body.breadth < 0.12


def has_head(body: Body) -> bool:
    """A head on top of something wider. Where the picture cuts it off, it is at least narrow."""
    # A low head must also fill its outline, which a handle or a hand does not.
    widest = 0.34 if body.top >= TALL else min(0.26, max(sqrt(body.crown_area / 0.42), 0.16))
    slim = body.crown > 0.14 and body.top - body.bottom > 0.35 and body.girth > body.crown
    wider = body.girth >= body.crown + 0.05 or slim or is_bare_head(body)
    return 0.09 <= body.crown <= widest and wider


def is_bare_head(body: Body) -> bool:
    """A full, round crown. From above, a child's shoulders may pass for the adult's beside it,
    or have yet to come into the picture."""
    peeps_in = SEATED < body.top < TALL and body.top - body.bottom < 0.4
    round_ = body.crown_area > max(0.019, 0.5 * body.crown**2) and body.breadth > 0.12
    return round_ and body.girth < body.crown + 0.05 < 0.29 and (peeps_in or not body.cut)


def shows_face(body: Body) -> bool:
    """More than legs and hips, which a chair at the picture's edge can pass for."""
    return body.top > SEATED or (has_head(body) and not body.cut)


def look(body: Body, min_height: float) -> Look:
    seen = _look_whole(body, min_height)
    reaches = min_height - ABOVE_WAIST <= body.top < TALL
    return Look.LIKELY if seen.value <= 0 and reaches and _is_lower_half(body) else seen


def _look_whole(body: Body, min_height: float) -> Look:
    head, shown = has_head(body), body.top - body.bottom
    if body.top > TALLEST or is_sheet(body):
        return Look.THING
    if _is_edge_of_door(body, head):
        return Look.UNCLEAR
    if body.girth > 0.9 and not head and not (body.cut and body.top > SEATED):
        return Look.THING
    small = body.upper_area < 0.025 and not is_bare_head(body)
    # A dog's head comes first, into the picture and out of the background.
    short = body.top < min_height - (0 if body.cut or body.rooted > ROOTED / 2 else SHORTFALL)
    if small or short or body.girth < 0.17:
        return Look.UNCLEAR
    if head and _is_whole_figure(body):
        return Look.PLAIN
    small_figure = body.crown_area > 0.016 and (shown < 0.7 or not body.cut)
    peeping = head and (shown < 0.7 if body.top >= TALL else small_figure)
    if body.breadth < (THIN / 2 if peeping else THIN) or body.rooted > ROOTED:
        return Look.UNCLEAR
    if is_chest(body):
        return Look.PERSON
    if body.top >= TALL:
        return Look.PERSON if body.crown < 0.7 and (head or body.girth <= 0.9) else Look.UNCLEAR
    return _look_low(body, head)


def _is_edge_of_door(body: Body, head: bool) -> bool:
    """As it starts to swing, it is thicker than a sheet. But it is tall, and has no shoulders."""
    if head:  # So its corner looks, where the picture cuts it off above any head.
        return body.cut and body.top > 2.05
    if body.top - body.bottom > 1.65 and body.breadth < 0.13:
        return True
    return body.top > 1.95 and body.crown > 0.8 * body.girth and not body.cut


def _look_low(body: Body, head: bool) -> Look:
    """At the height of children and wheelchairs, but also of carts and chairs."""
    shown = body.top - body.bottom
    bulky = body.girth > 0.5 and body.upper_area > BULK * body.top**2
    skull = body.top > SEATED and body.crown_area > 0.02
    if head and (shown > 0.35 or skull or not body.cut):
        seated = body.top > SEATED and body.girth < 0.95  # in a wheelchair
        return Look.PERSON if seated or (body.girth < 0.72 and not bulky) else Look.UNCLEAR
    if body.cut and shown > 0.55 and _is_trunk(body):
        loaded = (bulky and body.breadth > 0.3) or (body.crown_area > 0.06 and body.top < 1.15)
        return Look.UNCLEAR if loaded else Look.PERSON
    return Look.UNCLEAR if body.at_edge or body.girth < 0.58 else Look.THING


def _is_whole_figure(body: Body) -> bool:
    """Head, shoulders and legs. It may still be in a doorway, half flush with the wall."""
    shoulders = body.crown + 0.15 < body.girth < 0.72 and body.upper_area > 0.09
    upright = body.top >= TALL and body.bottom < KNEE and body.breadth > 0.1
    free = body.rooted < (ROOTED if body.cut else 2 * ROOTED)  # A curtain's fold is cut off.
    return shoulders and upright and free and body.crown_area > 0.011


def is_chest(body: Body) -> bool:
    """It goes on out of the picture, above any load. Arms or a cart may make it wide."""
    solid = body.top - body.bottom > 0.55 and body.breadth > 0.15 and body.upper_area > 0.07
    return body.cut and body.top > SEATED and body.crown < 0.75 and solid


def _is_trunk(body: Body) -> bool:
    """Legs and hips, with the rest out of the picture. The front of a cart is deeper."""
    legs = body.top - body.bottom > 0.85 and body.girth < 0.68 and body.breadth < 0.42
    return legs or (body.girth < 0.58 and body.crown < 0.5)


def is_slender(body: Body) -> bool:
    """Twice as tall as it is wide, as no dog is, and thicker than the corner of a cart."""
    return body.top - body.bottom > 2 * body.girth and body.breadth > 0.14


def _is_lower_half(body: Body) -> bool:
    """A column that the picture cuts off, or two side by side. A dog is longer than tall."""
    if not body.cut or body.rooted > ROOTED or body.upper_area < 0.05:
        return False
    shown = body.top - body.bottom
    column = shown > max(0.45, 1.25 * body.girth) and body.girth > 0.2 and body.breadth > 0.07
    if column and (body.crown > 0.55 * body.girth or shown > 1.7 * body.girth):
        return body.girth < 0.58 or body.top > 1
    return shown > 0.7 and body.crown > max(0.7, 0.8 * body.girth) and 0.15 < body.breadth < 0.36
