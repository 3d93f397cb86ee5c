"""Whether the broker takes the login, and what it holds of a running daemon."""

from contextlib import suppress
from time import monotonic

from pydantic import ValidationError

from depthcount.config import Config
from depthcount.doctor.finding import Finding
from depthcount.doctor.status import Status
from depthcount.mqtt.faults import BrokerError
from depthcount.mqtt.visit import Visit

GLANCE = 1.0  # s in which a broker replays what it has retained
PATIENCE = 35.0  # s; a daemon renews its status within this


def check_broker(config: Config, *, expect_daemon: bool) -> tuple[Finding, Status | None]:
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


def _settled_status(visit: Visit, expect_daemon: bool) -> Status | None:
    deadline = monotonic() + PATIENCE
    while True:
        visit.listen(GLANCE)
        status = _status_in(visit.heard)
        if (status.is_settled if status else not expect_daemon) or monotonic() > deadline:
            return status


def _status_in(heard: dict[str, bytes]) -> Status | None:
    if heard.get("availability") == b"online":
        with suppress(ValidationError):
            return Status.model_validate_json(heard.get("status", b""))
    return None
