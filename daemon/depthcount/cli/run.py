"""`depthcount run`."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from depthcount.config import load_config
from depthcount.service.repeats import RepeatFilter
from depthcount.service.signals import stop_on_signals


def run(
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Settings, as a TOML file.")
    ] = None,
) -> None:
    """Count people and publish over MQTT, until stopped."""
    stop = stop_on_signals()
    settings = load_config(config)
    for handler in logging.getLogger().handlers:
        handler.addFilter(RepeatFilter())
    from depthcount.service.daemon import serve

    serve(settings, stop)
