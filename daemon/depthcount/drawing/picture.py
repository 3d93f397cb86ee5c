"""One result as a picture."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from depthcount.config import Config
from depthcount.config.schema import Line, Point
from depthcount.counting.camera import Camera, Floats
from depthcount.counting.state import Person
from depthcount.drawing.canvas import Canvas, Ink, write
from depthcount.drawing.history import History
from depthcount.pipeline import Result
from depthseg import Color, Depth, Mask

WIDTH = 640  # of every picture, so that text is legible at any resolution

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
_FARTHEST = 7000  # millimetres at the end of the colour scale
_ARROW = 0.4  # metres


def _palette() -> Color:
    """Red is near and blue is far; holes are black."""
    shades = np.arange(255, -1, -1, dtype=np.uint8).reshape(256, 1)
    palette = np.asarray(cv2.applyColorMap(shades, cv2.COLORMAP_TURBO), np.uint8)
    palette[0] = 0
    return palette


_PALETTE = _palette()


def draw_result(depth: Depth, result: Result, config: Config, history: History) -> Color:
    """A new BGR picture. Places and people appear once the floor is known."""
    picture = _backdrop(depth, result.mask)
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


def _backdrop(depth: Depth, mask: Mask) -> Color:
    """Coloured depth, dimmed outside the mask, with the mask outlined."""
    size = WIDTH, max(1, round(depth.shape[0] * WIDTH / depth.shape[1]))
    shades = cv2.convertScaleAbs(depth, alpha=255 / _FARTHEST)
    shades = cv2.resize(shades, size, interpolation=cv2.INTER_NEAREST)
    foreground = cv2.resize(mask, size, interpolation=cv2.INTER_NEAREST)
    bright = cv2.applyColorMap(shades, _PALETTE)
    picture = cv2.copyTo(bright, foreground, cv2.convertScaleAbs(bright, alpha=0.4))
    outlines, _ = cv2.findContours(foreground, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return np.asarray(cv2.drawContours(picture, outlines, -1, WHITE), np.uint8)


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
