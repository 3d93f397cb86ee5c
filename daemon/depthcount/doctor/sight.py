"""Whether the source gives enough frames, and shows a floor."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict
from typing import Any

import numpy as np

from depthcount.config import Config
from depthcount.counting.advice import BLOCKED, NO_FLOOR
from depthcount.counting.camera import Lens
from depthcount.counting.coverage import layout_warnings
from depthcount.counting.grid import Grid
from depthcount.counting.view.blindness import Blindness
from depthcount.counting.view.calibration import Calibration
from depthcount.doctor.finding import Finding
from depthcount.doctor.status import LEAST_FPS, Status
from depthcount.errors import InputError, RunError
from depthcount.sources.kinect.faults import SILENT
from depthcount.sources.opening import open_source, with_source_facts
from depthcount.sources.recording.recorder import frames_to_record
from depthcount.sources.source import Frame

LOOK = 2.0  # s


def look(config: Config) -> Iterator[Finding]:
    """Opens the source."""
    try:
        config = with_source_facts(config)
        with closing(open_source(config)) as source:
            frames = list(frames_to_record(source, LOOK, lambda: False))
            fault = source.fault
    except (InputError, RunError) as error:
        fault = str(error).removeprefix("Nothing was recorded. ")
    if fault:
        yield Finding("FAULT", "frames", fault)
        return
    span = frames[-1].offset - frames[0].offset
    yield _frame_rate((len(frames) - 1) / span if span else 0, config)
    yield from _floor(frames, config)


def read_status(status: Status, config: Config) -> Iterator[Finding]:
    """The same, from what a running daemon says of itself."""
    state, warnings = status.state, list(status.warnings)
    if state == "no_sensor":
        yield Finding("FAULT", "frames", warnings.pop(0) if warnings else SILENT)
    elif state == "paused":
        yield Finding("note", "frames", "Counting is paused. Send the command `resume`.")
    elif state == "starting":
        yield Finding("note", "frames", "The daemon is still starting. Try again in a minute.")
    else:
        yield _frame_rate(status.fps, config)
        if fault := {"no_floor": NO_FLOOR, "blocked": BLOCKED}.get(state):
            yield Finding("FAULT", "floor", fault)
        elif status.mount:
            yield _mount(status.mount)
    yield from (Finding("note", "daemon", w) for w in warnings if w not in (NO_FLOOR, BLOCKED))


def _frame_rate(fps: float, config: Config) -> Finding:
    rate = f"{fps:.0f} a second"
    if fps >= LEAST_FPS or config.source.kind != "kinect":
        return Finding("ok", "frames", rate)
    return Finding(
        "FAULT",
        "frames",
        f"Only {rate}, of the Kinect's 30. Give it a USB port of its own with no hub, and check "
        "the board's power supply and load.",
    )


def _floor(frames: Sequence[Frame], config: Config) -> Iterator[Finding]:
    rows, columns = frames[0].depth.shape
    grid = Grid(Lens(columns, rows, config.focal_length))
    samples = [frame.depth[grid.pixels, grid.pixels] for frame in frames]
    depth = np.median(samples, axis=0).astype(np.uint16)
    calibration = Calibration(grid, config.mount)
    calibration.update(0, lambda: depth)
    if Blindness(depth.shape).is_blocked(depth):
        yield Finding("FAULT", "floor", BLOCKED)
    elif space := calibration.space:
        yield _mount(asdict(space.pose))
        yield from (Finding("note", "floor", text) for text in layout_warnings(space, config))
    else:
        yield Finding("FAULT", "floor", NO_FLOOR)


def _mount(pose: Mapping[Any, float]) -> Finding:
    text = "the sensor is {height:.2f} m up and looks {pitch:.0f}° down".format_map(pose)
    return Finding("ok", "floor", text)
