"""`depthcount run`."""

import signal
from pathlib import Path
from typing import Annotated

import typer

from depthcount.config.file import SettingsFile
from depthcount.service.interpreter import defer_collections
from depthcount.service.journal import set_up_log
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
    set_up_log()
    defer_collections()
    from depthcount.service.daemon import serve

    serve(settings, stop)
