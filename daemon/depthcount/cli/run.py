"""`depthcount run`."""

import logging
import signal
from pathlib import Path
from typing import Annotated

import typer

from depthcount.config.file import SettingsFile
from depthcount.service.repeats import RepeatFilter
from depthcount.service.signals import stop_on_signals


def run(
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Settings, as a TOML file.")
    ] = None,
) -> None:
    """Count people and publish over MQTT, until stopped."""
    stop = stop_on_signals()
    signal.signal(signal.SIGHUP, stop.want_reload)
    settings = SettingsFile.read(config)
    for handler in logging.getLogger().handlers:
        handler.addFilter(RepeatFilter())
    from depthcount.service.daemon import serve

    serve(settings, stop)
