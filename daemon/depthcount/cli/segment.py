"""`depthcount segment`."""

from pathlib import Path
from typing import Annotated

import typer

from depthcount.cli.progress import progress
from depthcount.cli.recordings import RecordingFolder, RecordingSettings, settings_for


def segment(
    recording: RecordingFolder,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the masks.")],
    config: RecordingSettings = None,
) -> None:
    """Write one foreground mask for each frame of a recording, as a PNG."""
    fps = settings_for(recording, config).source.fps
    from depthcount.sources.recording.masks import write_masks
    from depthcount.sources.recording.reader import Recording
    from depthseg import DepthSegmenter

    stored = Recording(recording, fps)
    segmenter = DepthSegmenter(fps=fps)
    with progress(stored.frames(), len(stored), "Segmenting") as frames:
        masks = (segmenter.apply(frame.depth, offset=frame.offset) for frame in frames)
        write_masks(out, stored.depth_files, masks)
