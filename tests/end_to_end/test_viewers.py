"""How the live picture runs, and what its viewers cost. Needs an idle machine."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from datetime import datetime
from threading import Event
from typing import NamedTuple

import numpy as np
import psutil
import pytest

from depthcount.mqtt.embedded import LOOPBACK, free_port
from depthcount.service.health import STATUS_INTERVAL
from depthcount.sources.simulator import demo_scene
from support.browser import Visitor, chromium
from support.http import fetch
from support.processes import megabytes
from support.recordings import write_visit_recording
from support.waiting import wait_until

pytestmark = pytest.mark.acceptance

# Each picture's offset, and the time once the browser has painted it.
PAINTED = """seconds => new Promise((done) => {
    const canvas = document.querySelector("canvas"), shown = [];
    new MutationObserver(() => {
        const offset = Number(canvas.dataset.offset);
        requestAnimationFrame(() => setTimeout(() => shown.push([offset, Date.now() / 1000])));
    }).observe(canvas, { attributeFilter: ["data-offset"] });
    setTimeout(() => done(shown), 1000 * seconds);
})"""


@pytest.fixture
def hall(broker, subscribe, launch, tmp_path):
    """A daemon that plays a visit at 640x480 and 30 frames a second, its subscriber and port."""
    seen, port = subscribe(broker.port), free_port()
    folder = write_visit_recording(tmp_path / "visit", 640, 480, fps=30)
    daemon = launch(
        source={"kind": "recording", "path": folder, "loop": True},
        web={"port": port},
        **{"lines.door": demo_scene().settings["lines"]["door"]},
    )
    wait_until(lambda: seen.latest("state").get("lines", {}).get("door", {}).get("out"))
    return daemon, seen, port


def test_the_picture_is_smooth_and_prompt(hall):
    _, seen, port = hall
    with chromium() as browser:
        user = Visitor(browser, f"http://{LOOPBACK}:{port}/")
        user.wait_until_counting()
        offsets, painted = np.transpose(user.page.evaluate(PAINTED, 30))
    began = min(
        datetime.fromisoformat(event["time"]).timestamp() - event["offset"]
        for event in seen.json("event")
    )
    rate, late = len(set(offsets)) / 30, 1000 * (painted - began - offsets)
    print(f"{rate:.1f} pictures a second, {np.median(late):.0f} ms late, {late.max():.0f} at worst")
    assert rate >= 10
    assert late.max() < 300


@contextmanager
def ten_viewers(port):
    """They ask for what the page asks for, at least as often."""
    done = Event()

    def view():
        frame, number = {"id": ""}, 0
        while not done.is_set():
            frame = fetch(port, f"/api/frame?after={frame['id']}").json
            for path, every in {"overview": 5, "plan": 40, "footfall": 40}.items():
                if number % every == 0:
                    assert fetch(port, f"/api/{path}").status == 200
            number += 1
        return number

    with ThreadPoolExecutor(10) as pool:
        viewers = [pool.submit(view) for _ in range(10)]
        try:
            yield
        finally:
            done.set()
    assert min(viewer.result() for viewer in viewers) > 10 * STATUS_INTERVAL


@contextmanager
def stalled_viewer(port):
    """Asks for more than the sockets' buffers hold, and reads none of it."""
    with socket.create_connection((LOOPBACK, port)) as viewer:
        viewer.sendall(b"GET /api/frame HTTP/1.1\r\nHost: localhost\r\n\r\n" * 500)
        yield


class Reading(NamedTuple):
    dropped: int
    megabytes: float
    seconds: dict  # of processor time, by thread


def at_next_status(daemon, seen):
    statuses, pid = len(seen.payloads("status")), daemon.process.pid
    wait_until(lambda: len(seen.payloads("status")) > statuses)
    seconds = {each.id: each.user_time + each.system_time for each in psutil.Process(pid).threads()}
    return Reading(seen.latest("status")["dropped_frames"], megabytes(pid, "Anonymous"), seconds)


def test_viewers_drop_no_frames_and_grow_no_memory(hall):
    daemon, seen, port = hall
    phases = {
        "no viewer": nullcontext(),
        "ten viewers": ten_viewers(port),
        "ten viewers again": ten_viewers(port),
        "a stalled viewer": stalled_viewer(port),
    }
    readings = [at_next_status(daemon, seen)]
    for viewers in phases.values():
        with viewers:
            readings.append(at_next_status(daemon, seen))
    spent = {
        thread: np.diff([reading.seconds[thread] for reading in readings])
        for thread in readings[0].seconds
    }
    page = max(spent.values(), key=lambda seconds: seconds[1] - seconds[0])
    dropped = np.diff([reading.dropped for reading in readings])
    for number, phase in enumerate(phases):
        print(
            f"{phase}: {page[number] / STATUS_INTERVAL:.1%} of a core for the page, "
            f"{dropped[number]} frames dropped, {readings[number + 1].megabytes:.1f} MB"
        )
    assert page[0] == 0
    assert not dropped.any()
    assert readings[-1].megabytes - readings[2].megabytes < 3
