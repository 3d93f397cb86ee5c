"""Runs the HTTP server within fixed bounds."""

import asyncio
import logging
import socket
from concurrent.futures import Future

from aiohttp import web
from aiohttp.http import HttpProcessingError

from depthcount.control.requests import LARGEST_PAYLOAD
from depthcount.web import files
from depthcount.web.access import Access
from depthcount.web.box import Box
from depthcount.web.guard import guard
from depthcount.web.routes import Routes

MOST_CONNECTIONS = 128  # A browser opens up to six.
LAST_ANSWERS = 0.05  # s


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Visitors' broken requests must not fill the log."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError | ConnectionError)


_log = logging.getLogger(__name__)
_log.addFilter(_is_our_fault)


def serve(listener: socket.socket, box: Box, access: Access, closed: Future[None]) -> None:
    """Until `closed` is done."""
    files.contents()
    app = web.Application(middlewares=[guard(access)], client_max_size=LARGEST_PAYLOAD)
    app.add_routes(Routes(box).table())
    asyncio.run(_run(app, listener, closed))


async def _run(app: web.Application, listener: socket.socket, closed: Future[None]) -> None:
    runner = web.AppRunner(
        app, access_log=None, logger=_log, auto_decompress=False, shutdown_timeout=LAST_ANSWERS
    )
    await runner.setup()
    server = runner.server
    assert server
    accepting = await asyncio.get_running_loop().create_server(
        lambda: _connection_to(server), sock=listener
    )
    await asyncio.wrap_future(closed)
    accepting.close()
    await runner.cleanup()


def _connection_to(server: web.Server) -> asyncio.Protocol:
    """The oldest make room, so that stalled visitors can neither pile up nor lock others out."""
    transports = [each.transport for each in server.connections if each.transport]
    for transport in transports[: 1 - MOST_CONNECTIONS]:
        transport.abort()
    return server()
