"""The page's thread. Nothing that goes wrong in it stops the counting."""

import errno
import logging
import socket
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread

from depthcount.config.schema import Web
from depthcount.errors import InputError
from depthcount.web.access import access_of
from depthcount.web.box import Box

log = logging.getLogger(__name__)

RETRY = 2.0  # s between tries at a port that is taken, or an address that is not up yet
CLOSE_GRACE = 0.3  # s


class Page:
    """`report` is told why the page is off, and None once it is on."""

    def __init__(self, settings: Web, box: Box, report: Callable[[str | None], None]) -> None:
        self._settings, self._box, self._report = settings, box, report
        self._closed: Future[None] = Future()
        self._thread: Thread | None = None

    def start(self, *, any_port: bool = False, after: float = 0.0) -> None:
        """In `after` seconds. With `any_port`, a free port stands in for one that is taken."""
        if self._settings.port:
            self._thread = Thread(
                target=self._run, args=[any_port, after], name="page", daemon=True
            )
            self._thread.start()

    def close(self) -> None:
        self._closed.set_result(None)
        if self._thread:
            self._thread.join(CLOSE_GRACE)

    def _run(self, any_port: bool, after: float) -> None:
        wait([self._closed], after)
        while not self._closed.done():
            try:
                self._serve(any_port)
            except InputError as fault:
                self._report(f"The set-up page is off: {fault}")
            wait([self._closed], RETRY)

    def _serve(self, any_port: bool) -> None:
        host, access = self._settings.host, access_of(self._settings)
        with _listener(host, self._settings.port, any_port) as listener:
            from depthcount.web.server import serve  # Only a page that is on pays for aiohttp.

            self._report(None)
            name = f"[{host}]" if ":" in host else host
            log.info("The set-up page is at http://%s:%d/", name, listener.getsockname()[1])
            serve(listener, self._box, access, self._closed)


def _listener(host: str, port: int, any_port: bool) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise InputError(
                "it cannot listen at web.host and web.port; "
                "give an address of this box, and a port over 1023"
            ) from None
        if any_port:
            return _listener(host, 0, any_port=False)
        raise InputError("its port is in use; stop what uses it, or change web.port") from None
