"""What the page needs of the daemon."""

from collections.abc import Mapping
from concurrent.futures import Future
from typing import Any, Protocol

from depthcount.config import Config
from depthcount.control.requests import Answer
from depthcount.pipeline import Result
from depthcount.storage.hours import Footfall
from depthseg import Depth


class Box(Protocol):
    """Safe from the page's thread. It offers no colour picture, so the page can show none."""

    def submit(self, topic: str, payload: bytes) -> Future[Answer]: ...

    def config(self) -> Config: ...

    def origins(self) -> dict[str, str]: ...

    def state(self) -> dict[str, Any]: ...

    def status(self) -> dict[str, Any]: ...

    def is_stuck(self) -> bool: ...

    def broker_fault(self) -> str | None: ...

    def recent_events(self) -> tuple[Mapping[str, Any], ...]: ...

    def latest(self) -> tuple[Depth, Result] | None: ...

    def footfall_today(self) -> list[Footfall]: ...
