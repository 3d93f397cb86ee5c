"""Whether the broker takes the login, and what it holds of a running daemon."""

from contextlib import suppress
from time import monotonic
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from depthcount.config import Config
from depthcount.doctor.finding import Finding
from depthcount.mqtt.faults import BrokerError
from depthcount.mqtt.visit import Visit

GLANCE = 1.0  # s in which a broker replays what it has retained
PATIENCE = 20.0  # s for a daemon that has just been started


class _Status(BaseModel):
    state: str
    warnings: list[str] = []
    fps: float = 0
    mount: dict[Literal["height", "pitch", "roll"], float] | None = Field(None, min_length=3)


def check_broker(config: Config, *, expect_daemon: bool) -> tuple[Finding, dict[str, Any] | None]:
    """Also gives the status of this box's daemon, if that is online."""
    settings = config.mqtt
    name = f"{settings.host}:{settings.port}"
    try:
        with Visit(config, ("availability", "status")) as visit:
            status = _settled_status(visit, expect_daemon)
    except BrokerError as error:
        return Finding("FAULT", "broker", f"{name}: {error}"), None
    login = f"the login {settings.username}" if settings.username else "a connection"
    return Finding("ok", "broker", f"{name} takes {login}"), status


def _settled_status(visit: Visit, expect_daemon: bool) -> dict[str, Any] | None:
    deadline = monotonic() + PATIENCE
    while True:
        visit.listen(GLANCE)
        status = _status_in(visit.heard)
        is_coming = status["state"] in ("starting", "calibrating") if status else expect_daemon
        if not is_coming or monotonic() > deadline:
            return status


def _status_in(heard: dict[str, bytes]) -> dict[str, Any] | None:
    if heard.get("availability") == b"online":
        with suppress(ValidationError):
            return _Status.model_validate_json(heard.get("status", b"")).model_dump()
    return None
