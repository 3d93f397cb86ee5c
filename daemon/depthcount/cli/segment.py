"""`depthcount segment`."""

from pathlib import Path
from typing import Annotated

import typer

from depthcount.cli.model import ModelOption, with_model
from depthcount.cli.progress import progress
from depthcount.cli.recordings import RecordingFolder, RecordingSettings, settings_for


def segment(
    recording: RecordingFolder,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the masks.")],
    config: RecordingSettings = None,
    model: ModelOption = None,
) -> None:
    """Write one foreground mask for each frame of a recording, as a PNG."""
    settings = with_model(settings_for(recording, config), model)
    from depthcount.sources.recording.masks import write_masks
    from depthcount.sources.recording.reader import Recording
    from depthseg import FusionSegmenter

    stored = Recording(recording, settings.source.fps, color=settings.uses_color)
    segmenter = FusionSegmenter(fps=settings.source.fps)  # Without colour, it is the depth model.
    with progress(stored.frames(), len(stored), "Segmenting") as frames:
        masks = (segmenter.apply(frame.depth, frame.color, frame.offset) for frame in frames)
        write_masks(out, stored.depth_files, masks)
