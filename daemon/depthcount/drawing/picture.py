"""One result as a picture."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from depthcount.config import Config
from depthcount.config.schema import Line, Point
from depthcount.counting.camera import Camera, Floats
from depthcount.counting.state import Person
from depthcount.drawing.backdrop import WIDTH, backdrop
from depthcount.drawing.canvas import Canvas, Ink, write
from depthcount.drawing.history import History
from depthcount.pipeline import Result
from depthseg import Color, Depth

WHITE: Ink = (255, 255, 255)
IGNORED: Ink = (170, 170, 170)
EMPTY_ZONE: Ink = (255, 220, 120)
OCCUPIED_ZONE: Ink = (90, 255, 90)
LINE: Ink = (0, 230, 255)
_TRACK_INKS: Sequence[Ink] = (
    (255, 130, 255),
    (255, 255, 0),
    (80, 170, 255),
    (160, 255, 200),
    (255, 190, 190),
    (150, 150, 255),
)
_ARROW = 0.4  # metres


def draw_result(depth: Depth, result: Result, config: Config, history: History) -> Color:
    """A new BGR picture. Places and people appear once the floor is known."""
    picture = backdrop(depth, result.mask)
    if result.camera:
        lens = replace(result.camera.lens, columns=WIDTH, rows=picture.shape[0])
        canvas = Canvas(picture, Camera(lens, result.camera.pose))
        _draw_areas(canvas, result, config)
        for name, line in config.lines.items():
            _draw_line(canvas, name, line, history)
        for person in result.people:
            _draw_person(canvas, person, history)
    heading = f"{result.offset:.1f} s  {result.sight}  people: {_count(result.occupancy.people)}"
    write(picture, heading, (0, 0), WHITE)
    return picture


def _draw_areas(canvas: Canvas, result: Result, config: Config) -> None:
    for name, area in config.ignore.items():
        _draw_polygon(canvas, area.polygon, f"{name}: ignored", IGNORED)
    for name, zone in config.zones.items():
        people = result.occupancy.zones.get(name)
        ink = OCCUPIED_ZONE if people else EMPTY_ZONE
        _draw_polygon(canvas, zone.polygon, f"{name}: {_count(people)}", ink)


def _draw_polygon(canvas: Canvas, corners: Sequence[Point], text: str, ink: Ink) -> None:
    outline = _on_floor([*corners, corners[0]])
    canvas.path(outline, ink)
    canvas.label(outline, text, ink)


def _draw_line(canvas: Canvas, name: str, line: Line, history: History) -> None:
    """With an arrow from its middle to its inner side."""
    start, end, inside = _on_floor([line.start, line.end, line.inside])
    along = (end - start) / np.linalg.norm(end - start)
    across = np.cross(along, (0, 0, 1))
    inwards = across * np.sign(across @ (inside - start)) * _ARROW
    middle = (start + end) / 2
    barb, spread = middle + 0.7 * inwards, 0.2 * _ARROW * along
    canvas.path([start, end], LINE)
    canvas.path([middle, middle + inwards, barb + spread, barb - spread, middle + inwards], LINE)
    entered, left = (history.totals.get((name, way), 0) for way in ("in", "out"))
    canvas.label([start, end], f"{name}: {entered} in, {left} out", LINE)


def _draw_person(canvas: Canvas, person: Person, history: History) -> None:
    """The trail lies on the floor, like the zones and lines that it crosses."""
    ink = _TRACK_INKS[person.track % len(_TRACK_INKS)]
    head, feet = (person.x, person.y, person.height), (person.x, person.y, 0)
    canvas.path(_on_floor([(x, y) for _, x, y in history.trails.get(person.track, ())]), ink)
    canvas.path([head, feet], ink, thickness=1)
    canvas.ring(head, ink)
    canvas.label([head, feet], f"#{person.track} {person.height:.2f} m", ink)


def _on_floor(points: Sequence[Point]) -> Floats:
    return np.array([(x, y, 0.0) for x, y in points]).reshape(-1, 3)


def _count(people: int | None) -> str:
    return "unknown" if people is None else str(people)
