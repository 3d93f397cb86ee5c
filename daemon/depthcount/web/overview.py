"""What the page shows around its two views."""

from datetime import datetime
from typing import Any

from depthcount.config import Config
from depthcount.counting.coverage import is_countable
from depthcount.counting.grid import Grid, Space
from depthcount.storage.hours import Footfall
from depthcount.web.box import Box

SHOWN_EVENTS = 30


def overview(box: Box) -> dict[str, Any]:
    config = box.config()
    return {
        "config": config.without_secrets(),
        "state": box.state(),
        "status": box.status(),
        "broker_fault": box.broker_fault(),
        "events": box.recent_events()[-SHOWN_EVENTS:],
        "poor_lines": _poor_lines(box, config),
    }


def hours(footfall: list[Footfall]) -> list[dict[str, Any]]:
    """By the box's clock, since the viewer may be in another time zone."""
    return [{"hour": datetime.fromtimestamp(row.start).hour, **row._asdict()} for row in footfall]


def _poor_lines(box: Box, config: Config) -> list[str]:
    latest = box.latest()
    if not latest or not (camera := latest[1].camera):
        return []
    space = Space(Grid(camera.lens), camera.pose)
    return [name for name, line in config.lines.items() if not is_countable(space, line)]
