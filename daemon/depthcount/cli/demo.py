"""`depthcount demo`."""

import logging
import math
from threading import Event
from typing import Annotated

import typer

from depthcount.config import Config
from depthcount.config.schema import Mqtt
from depthcount.service.signals import stop_on_signals

log = logging.getLogger(__name__)

FIRST_VISIT_BY = 5  # s
LAST_MESSAGES_WAIT = 1.0


def demo(
    seconds: Annotated[
        float | None,
        typer.Option(min=0, metavar="N", help="End N seconds after the first frame."),
    ] = None,
) -> None:
    """Run the daemon on a simulated room, with its own broker."""
    log.info("The first run compiles the kernels, which can take a minute.")
    _compile_simulator()
    stop = stop_on_signals()
    from depthcount.mqtt.embedded import embedded_broker
    from depthcount.mqtt.payloads import topic_root
    from depthcount.mqtt.subscriber import subscription
    from depthcount.service.daemon import serve

    offline = Event()

    def print_events(topic: str, payload: str) -> None:
        if topic.endswith("/event"):
            print(payload, flush=True)
        elif payload == "offline":
            offline.set()

    with embedded_broker() as broker:
        config = _demo_config(broker)
        log.info("Printing the events that a subscriber receives. Ctrl-C ends the demo.")
        with subscription(config.mqtt, topic_root(config) + "#", print_events):
            serve(config, stop, math.inf if seconds is None else seconds)
            offline.wait(LAST_MESSAGES_WAIT)


def _compile_simulator() -> None:
    """Otherwise it compiles when the first visitor appears, and the visit's frames are dropped."""
    from depthcount.sources.simulator import Simulation, demo_scene

    simulation = Simulation(demo_scene(), 64, 48, 1)
    for second in range(FIRST_VISIT_BY):
        simulation.frame_at(second)


def _demo_config(broker: Mqtt) -> Config:
    from depthcount.sources.simulator import demo_scene

    return Config.model_validate(
        {
            **demo_scene().settings,
            "device": {"id": "demo"},
            "source": {"kind": "simulator"},
            "mqtt": broker,
        }
    )
