"""The page's own files."""

from functools import cache
from pathlib import Path

from aiohttp import web

_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


@cache
def contents() -> dict[str, bytes]:
    """Read once, so that no request names a path on disk, and an upgrade mixes no versions."""
    files = Path(__file__).with_name("static").iterdir()
    return {file.name: file.read_bytes() for file in files if file.suffix in _TYPES}


def static_file(name: str, status: int = 200) -> web.Response:
    if name not in contents():
        raise web.HTTPNotFound
    kind = _TYPES[Path(name).suffix]
    return web.Response(body=contents()[name], status=status, content_type=kind, charset="utf-8")
