"""`depthcount count`."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from depthcount.cli.model import ModelOption, with_model
from depthcount.cli.progress import progress
from depthcount.cli.recordings import RecordingFolder, RecordingSettings, settings_for
from depthcount.config import Config

if TYPE_CHECKING:
    from depthcount.pipeline import Result
    from depthcount.sources.source import Frame
    from depthseg import Depth

log = logging.getLogger(__name__)


def count(
    recording: RecordingFolder,
    config: RecordingSettings = None,
    video: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Draw the result into an .mp4, .mkv or .avi.")
    ] = None,
    model: ModelOption = None,
) -> None:
    """Count people in a recording, flat out, and print each event as a JSON line."""
    settings = with_model(settings_for(recording, config), model)
    from depthcount.sources.recording.reader import Recording

    stored = Recording(recording, settings.source.fps, color=settings.uses_color)
    with progress(stored.frames(), len(stored), "Counting") as frames:
        results = _print_events(frames, settings)
        if video:
            from depthcount.drawing.video import write_video

            write_video(video, results, settings)
        else:
            for _ in results:
                pass


def _print_events(
    frames: Iterable["Frame"], settings: Config
) -> Iterator[tuple["Depth", "Result"]]:
    from depthcount.mqtt.payloads import to_json
    from depthcount.pipeline import Pipeline

    pipeline = Pipeline(settings)
    warned: set[str] = set()
    calibrated = False
    for frame in frames:
        result = pipeline.process(frame.depth, frame.offset, frame.color)
        for event in result.events:
            print(to_json(asdict(event)), flush=True)
        for warning in sorted(set(result.warnings) - warned):
            log.warning("At %.1f s: %s", frame.offset, warning)
        warned = set(result.warnings)
        calibrated |= result.sight != "calibrating"
        yield frame.depth, result
    if not calibrated:
        log.warning(
            "The recording ended before calibration did, so nothing was counted. "
            "Give it at least 2 s, and check source.fps, which is %g.",
            settings.source.fps,
        )
