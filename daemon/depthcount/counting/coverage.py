"""Where counts can be trusted, and warnings for zones and lines that lie elsewhere."""

from collections.abc import Iterator

import numpy as np

from depthcount.config import Config
from depthcount.config.schema import Line
from depthcount.counting.camera import Floats
from depthcount.counting.grid import Flags, Space
from depthcount.counting.shapes import Outlines

NEAREST, FARTHEST = 0.8, 4.5  # metres from the sensor to a head
HEAD = 1.6  # metres
RUN_UP = 0.25  # metres that must show on each side of a line
MOUNT_HEIGHTS, MIN_PITCH = (1.9, 4.1), 14.0


def shows(space: Space, places: Floats, heights: tuple[float, ...] = (1.0, HEAD)) -> Flags:
    """For each floor place, whether the picture holds one of these heights above it."""
    points = [np.column_stack([places, np.full(len(places), height)]) for height in heights]
    return np.asarray(space.locate(np.array(points))[2].any(axis=0))


def in_range(space: Space, places: Floats, height: float = HEAD) -> Flags:
    distances = np.hypot(np.hypot(places[:, 0], places[:, 1]), space.pose.height - height)
    return np.asarray((distances >= NEAREST) & (distances <= FARTHEST))


def unseen_zones(space: Space, config: Config) -> set[str]:
    return {
        name
        for name, zone in config.zones.items()
        if not shows(space, Outlines.scatter(zone), (0.0, 0.5, 1.0, HEAD)).any()
    }


def layout_warnings(space: Space, config: Config) -> Iterator[str]:
    pose = space.pose
    if not MOUNT_HEIGHTS[0] <= pose.height <= MOUNT_HEIGHTS[1] or pose.pitch < MIN_PITCH:
        yield (
            f"The sensor is {pose.height:.1f} m up and looks {pose.pitch:.0f}° down. Counts are "
            "surest from 2 to 4 m and at least 15°."
        )
    unseen = unseen_zones(space, config)
    for name, zone in config.zones.items():
        places = Outlines.scatter(zone)
        if name in unseen:
            yield f'Zone "{name}" is out of view, so its count is unknown. Move it or the sensor.'
        elif (shows(space, places, (0.5, 1.0, HEAD)) & in_range(space, places)).mean() < 0.75:
            yield (
                f'Much of zone "{name}" is out of view or not {NEAREST} to {FARTHEST} m from the '
                "sensor, so people may be missed there. Shrink it, or move the sensor."
            )
    for name, line in config.lines.items():
        if not is_countable(space, line):
            yield (
                f'Line "{name}" is too near the edge of the view, or not {NEAREST} to {FARTHEST} m '
                "from the sensor, so passages may be missed. Move it towards the middle."
            )


def is_countable(space: Space, line: Line) -> bool:
    """Whether people show on both sides of the line's middle."""
    start, end = np.array(line.start), np.array(line.end)
    across = np.array([start[1] - end[1], end[0] - start[0]]) / np.hypot(*(end - start))
    places = (start + end) / 2 + np.outer((0, -RUN_UP, RUN_UP), across)
    return bool(shows(space, places).all() and in_range(space, places[:1])[0])
