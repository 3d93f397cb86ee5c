"""The live picture.

A viewer asks for each frame once it has shown the last. So nothing queues for a slow one, and
nothing is drawn when nobody asks. All viewers share one drawing.
"""

import asyncio
import json
from time import monotonic
from typing import Any

from depthcount.drawing.backdrop import backdrop
from depthcount.drawing.encoding import as_base64
from depthcount.drawing.history import History
from depthcount.pipeline import Result
from depthcount.web.box import Box
from depthcount.web.projection import of_picture
from depthseg import Depth

INTERVAL = 1 / 16  # s between drawings, on average at the least
POLL = 0.01  # s between looks for a frame that is due
LONGEST_WAIT = 1.0  # s
NOTHING = b"null"


class Feed:
    def __init__(self, box: Box) -> None:
        self._box = box
        self._drawn: Result | None = None
        self._id: str | None = None
        self._body = NOTHING
        self._history = History()
        self._due = 0.0

    async def after(self, seen: str | None) -> bytes:
        """As JSON: the first frame whose id is not `seen`, or that one again if none comes."""
        deadline = monotonic() + LONGEST_WAIT
        self._refresh()
        while self._id == seen and monotonic() < deadline:
            await asyncio.sleep(max(self._due - monotonic(), POLL))
            self._refresh()
        return self._body

    def _refresh(self) -> None:
        latest, now = self._box.latest(), monotonic()
        if latest is None:
            self._drawn, self._id, self._body, self._history = None, None, NOTHING, History()
            self._due = now + INTERVAL
        elif latest[1] is not self._drawn and (now >= self._due or not self._drawn):
            depth, self._drawn = latest
            self._due = max(self._due + INTERVAL, now + INTERVAL / 2)
            self._history = History(self._history.trails).after(self._drawn)
            self._id = f"{now:.6f}"
            frame = {"id": self._id, **_described(depth, self._drawn, self._history)}
            self._body = json.dumps(frame).encode()


def _described(depth: Depth, result: Result, history: History) -> dict[str, Any]:
    return {
        "offset": result.offset,
        "picture": as_base64(backdrop(depth, result.mask), ".jpg"),
        "projection": of_picture(result.camera) if result.camera else None,
        "people": [
            {
                "track": person.track,
                "at": (person.x, person.y),
                "height": person.height,
                "trail": [(round(x, 2), round(y, 2)) for _, x, y in history.trails[person.track]],
            }
            for person in result.people
        ],
    }
