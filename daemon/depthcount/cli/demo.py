"""`depthcount demo`."""

import logging
import math
import sys
from pathlib import Path
from threading import Event
from typing import Annotated

import typer

from depthcount.cli.model import Model
from depthcount.config.file import SettingsFile
from depthcount.config.schema import Mqtt, Web
from depthcount.service.signals import stop_on_signals

log = logging.getLogger(__name__)

LAST_MESSAGES_WAIT = 1.0


def demo(
    seconds: Annotated[
        float | None,
        typer.Option(min=0, metavar="N", help="End N seconds after the first frame."),
    ] = None,
    state_dir: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep counts and changed settings here for next time."),
    ] = None,
    model: Annotated[
        Model, typer.Option(help="The segmentation.model to start with.")
    ] = Model.DEPTH,
    port: Annotated[
        int,
        typer.Option(
            min=0, max=65535, metavar="N", help="The page's port, or a free one if it is taken."
        ),
    ] = Web().port,
) -> None:
    """Run the daemon on a simulated room, with its own broker and the set-up page."""
    log.info("The first run compiles the kernels, which can take a minute.")
    stop = stop_on_signals()
    from depthcount.mqtt.embedded import embedded_broker
    from depthcount.mqtt.payloads import topic_root
    from depthcount.mqtt.subscriber import subscription
    from depthcount.service.daemon import serve

    offline = Event()

    def print_events(topic: str, payload: str) -> None:
        if topic.endswith("/event"):
            try:
                print(payload, flush=True)
            except BrokenPipeError:  # as after `| head`
                sys.stdout = None  # or the exit would flush it, and complain
                stop.request()
        elif payload == "offline":
            offline.set()

    with embedded_broker() as broker:
        file = _demo_settings(broker, state_dir, model, port)
        config = file.config_of(file.document)
        log.info("Printing the events that a subscriber receives. Ctrl-C ends the demo.")
        with subscription(config.mqtt, topic_root(config) + "#", print_events):
            limit = math.inf if seconds is None else seconds
            serve(file, stop, limit, durable=bool(state_dir), any_port=True)
            offline.wait(LAST_MESSAGES_WAIT)


def _demo_settings(broker: Mqtt, state_dir: Path | None, model: Model, port: int) -> SettingsFile:
    from depthcount.sources.simulator import demo_scene

    return SettingsFile(
        {
            **demo_scene().settings,
            "device": {"id": "demo", "state_dir": state_dir},
            "source": {"kind": "simulator"},
            "segmentation": {"model": model.value},
            "mqtt": broker.model_dump(exclude_unset=True),
            "web": {"port": port},
        }
    )
