"""The argument and the settings of the commands that read a recording."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from depthcount.config import Config, load_config
from depthcount.config.file import SETTINGS_FILE

log = logging.getLogger(__name__)

RecordingFolder = Annotated[
    Path, typer.Argument(metavar="RECORDING", help="A folder of depth frames.", show_default=False)
]
RecordingSettings = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Settings. By default, the recording's own config.toml."),
]


def settings_for(recording: Path, file: Path | None) -> Config:
    """The given file, else the recording's own, with the recording as the source."""
    if file is None and (recording / SETTINGS_FILE).exists():
        file = recording / SETTINGS_FILE
        log.info("Using the recording's settings, %s", file)
    config = load_config(file)
    from depthcount.sources.opening import with_source_facts

    source = config.source.model_copy(update={"kind": "recording", "path": recording})
    return with_source_facts(config.model_copy(update={"source": source}))
