"""What a body looks like. Looks decide what a track is, never whether it is followed."""

from depthcount.counting.people.bodies import Body

TALLEST = 2.2  # metres, with a hat
SHORTFALL = 0.06  # metres by which a stride or dark hair lowers a measured top


def is_sheet(body: Body) -> bool:
    """A door or a board."""
    return body.relief < 1.25 and body.area > 0.12 and body.top - body.bottom > 0.6


def is_upright(body: Body, min_height: float) -> bool:
    """The size and build of someone standing or sitting, whose head may not show."""
    return (
        min_height - SHORTFALL <= body.top <= TALLEST
        and body.upper_area >= 0.03
        and body.crown <= (0.85 if body.cut else 0.7)
        and 0.17 <= body.girth <= 0.95
        and not is_sheet(body)
    )


def has_head(body: Body) -> bool:
    """A head on top of something wider."""
    return not body.cut and 0.09 <= body.crown <= 0.3 and body.girth >= body.crown + 0.04
