"""Decides what a request leads to, without doing any of it."""

from dataclasses import dataclass, replace

from depthcount.control.requests import SET, RefusedError, Request
from depthcount.control.settings import LOCKED, Settings


@dataclass(frozen=True)
class Orders:
    """What users have asked for that lasts."""

    settings: Settings
    paused: bool = False


def decide(orders: Orders, request: Request) -> Orders:
    """The orders once the request is obeyed. Raises RefusedError."""
    settings, action = orders.settings, request.action
    if action in settings.config.control.locked:
        raise RefusedError(f"{action} {LOCKED}")
    if action == SET:
        return replace(orders, settings=settings.changed(request.body))
    if action == "reset_config":
        return replace(orders, settings=Settings.of(settings.file))
    if action in ("pause", "resume"):
        return replace(orders, paused=action == "pause")
    if action == "set_room" and request.body["room"] not in settings.config.rooms:
        raise RefusedError("this box has no such room; send set_room to the box that defines it")
    if action == "snapshot" and orders.paused:
        raise RefusedError("the sensor is paused; resume first")
    return orders
