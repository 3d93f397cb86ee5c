from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from depthcount.counting.camera import Camera, Lens, Pose
from depthcount.counting.state import Occupancy
from depthcount.mqtt.embedded import free_port
from depthcount.pipeline import Result
from depthcount.sources.source import Frame
from support.http import fetch
from support.waiting import wait_until

DEPTH = np.full((240, 320), 3000, np.uint16)
EMPTY = Result(
    offset=0.0,
    mask=np.zeros(DEPTH.shape, np.uint8),
    blobs=[],
    people=[],
    events=[],
    occupancy=Occupancy(0, False, {}),
    sight="running",
    camera=Camera(Lens(320, 240, 580), Pose(2.5, 40)),
    warnings=(),
)


@pytest.fixture
def open_page(make_box):
    """Makes a box, driven from the test, whose page is really served. It has seen one frame."""
    boxes = []

    def open_page(settings=None, wait=True, **web):
        port = web.setdefault("port", free_port())
        box = make_box({**(settings or {}), "web": web})
        boxes.append(box)
        box.port, box.fetch = port, partial(fetch, port)
        box.see = partial(_see, box)
        box.see()
        box.parts.page.start()
        if wait:
            wait_until(lambda: _answers(box))
        return box

    yield open_page
    for box in boxes:
        box.parts.page.close()


def _see(box, **changes):
    box.pipeline.process.return_value = result = replace(EMPTY, **changes)
    box.show(Frame(DEPTH, result.offset), seconds=1)


def _answers(box):
    try:
        return box.fetch("/healthz")
    except ConnectionError:
        return None
