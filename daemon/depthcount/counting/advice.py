"""Warnings about what has just happened to the view. Each names the cause and the cure."""

from collections.abc import Iterator

from depthcount.counting.coverage import FARTHEST, NEAREST
from depthcount.counting.grid import SMALLEST
from depthcount.counting.layout import Layout
from depthcount.counting.view.viewpoint import Viewpoint

LINGER = 600.0  # seconds that a passing fault stays in the status

NO_FLOOR = (
    "No floor is in view, so nobody can be counted. Tilt the sensor down, or set mount.height "
    "and mount.pitch."
)
TOO_COARSE = (
    f"The frames are too small to show people. Use {SMALLEST[0]}x{SMALLEST[1]} or more, and "
    "320x240 for sure counts."
)
BLOCKED = "The sensor sees next to nothing. Uncover it, or shade it from the sun."
CRAMPED = (
    "Furniture or a wall close to the sensor fills much of the picture, so people may pass it "
    "unseen. Aim the sensor at open floor."
)
BUMPED = (
    "The sensor was moved. A sideways turn does not show in the floor, so zones and lines may "
    "have shifted: check them, and [mount] if it is set."
)
OUT_OF_RANGE = (
    f"Someone was seen nearer than {NEAREST} m or beyond {FARTHEST} m, where counts are less "
    "sure. Aim the sensor at the area that matters."
)


def view_warnings(view: Viewpoint, layout: Layout | None, offset: float) -> Iterator[str]:
    if view.grid.is_too_coarse:
        yield TOO_COARSE
    elif view.sight in ("no_floor", "blocked"):
        yield NO_FLOOR if view.sight == "no_floor" else BLOCKED
    if not layout:
        return
    yield from layout.warnings
    if view.is_cramped:
        yield CRAMPED
    for name in sorted(view.blindness.blind, key=str):
        place = "the view" if name is None else f'zone "{name}"'
        yield f"Much of {place} returns no depth, so its count is unknown. Shade it from the sun."
    for name, when in layout.lines.hurried.items():
        if offset - when < LINGER:
            yield (
                f'Someone was seen for under three frames on one side of line "{name}", so '
                "passages may be missed. Move it towards the middle of the view."
            )
