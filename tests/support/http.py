import json
from contextlib import closing
from http.client import HTTPConnection
from typing import NamedTuple

from depthcount.mqtt.embedded import LOOPBACK
from support.waiting import PATIENCE


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def fetch(port, path, body=None, **headers):
    """A POST if there is a body. Underscores in a header's name stand for hyphens."""
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    with closing(HTTPConnection(LOOPBACK, port, timeout=PATIENCE)) as connection:
        connection.request("GET" if body is None else "POST", path, body, named)
        response = connection.getresponse()
        return Reply(response.status, dict(response.headers), response.read())
