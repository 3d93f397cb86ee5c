"""`depthcount record`."""

import logging
import math
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from depthcount.ahead import consume_behind
from depthcount.cli.model import ModelOption, with_model
from depthcount.cli.progress import progress
from depthcount.config import load_config
from depthcount.errors import InputError, RunError
from depthcount.service.signals import stop_on_signals

log = logging.getLogger(__name__)

_BACKLOG = 30  # frames that may wait for a slow disk; beyond that the source drops them


def record(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A new or empty folder.", show_default=False)
    ],
    seconds: Annotated[
        float, typer.Option(metavar="N", help="End after N seconds.", show_default=False)
    ] = math.inf,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Settings, which name the source.")
    ] = None,
    model: ModelOption = None,
) -> None:
    """Save what the sensor sees as a recording. Ctrl-C ends it, and keeps it."""
    if not seconds > 0:
        raise InputError("--seconds must be more than 0.")
    stop = stop_on_signals()
    settings = with_model(load_config(config), model)
    from depthcount.sources.opening import open_source, with_source_facts
    from depthcount.sources.recording.recorder import frames_to_record
    from depthcount.sources.recording.writer import RecordingWriter

    settings = with_source_facts(settings)
    writer = RecordingWriter(
        folder, settings.source.fps, settings.focal_length, color=settings.uses_color
    )
    with closing(open_source(settings)) as source:
        live = frames_to_record(source, seconds, lambda: stop.requested)
        with progress(live, None, "Recording") as frames:
            consume_behind(writer.add, frames, lag=_BACKLOG)
        log.info("Recorded %d frames in %s, and dropped %d", writer.count, folder, source.dropped)
        if source.fault and not stop.requested:
            raise RunError(f"The recording is cut short. {source.fault}")
