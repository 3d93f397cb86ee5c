"""Months of trouble in one run: nothing may pile up."""

from pathlib import Path
from typing import NamedTuple

import pytest

from depthcount.mqtt.embedded import free_port
from depthcount.sources.simulator import demo_scene
from support.daemon import Daemon
from support.kinect import CAMERA
from support.page_visit import visit_page
from support.processes import children, count_of, in_place_of_depthcount, is_gone, megabytes
from support.system import TUNING
from support.waiting import wait_until

MOST_GROWTH = 3  # MB; in the long run, a byte for each frame
LOSSES = ("fail process_events", "hang in process_events", "crash in process_events", "freeze")


class Usage(NamedTuple):
    frames: int
    megabytes: float
    threads: int
    handles: int
    children: int


class Soak:
    def __init__(self, folder, broker, subscribe, stand_in):
        self._broker, self._subscribe, self._stand_in = broker, subscribe, stand_in
        self._progress = stand_in.folder / "frames"
        self._progress.write_text("0")
        self.seen = subscribe(broker.port)
        self.page_port = free_port()
        sections = {
            "mqtt": broker.settings,
            "web": {"port": self.page_port},
            "lines.door": demo_scene().settings["lines"]["door"],
        }
        wrapper = in_place_of_depthcount(Path(__file__).with_name("flat_out.py"))
        self.daemon = Daemon(folder, sections, TUNING, wrapper)
        self.seen.wait_for_status("running")

    @property
    def frames(self):
        return int(self._progress.read_text())

    def play_until(self, frames):
        while (before := self.frames) < frames:
            wait_until(lambda: self.frames > before, lambda: self.daemon.log)

    def unplug(self, how):
        self._stand_in.behave(how)
        self.seen.wait_for_status("no_sensor")
        self._stand_in.behave("well")
        self.seen.wait_for_status("running")

    def lose_broker(self):
        self.seen.close()
        self._broker.stop()
        self.play_until(self.frames + 1000)
        self._broker.start()
        self.seen = self._subscribe(self._broker.port)
        self.seen.wait_for("availability", "online")

    def change_settings(self, number):
        """A new format opens the sensor anew."""
        zone = {"polygon": [[0, 2], [1, 2], [1, 3]]}
        zones = {f"zone {number - 1}": None, f"zone {number}": zone}
        source = {"depth_format": ("raw", "mm")[number % 2]}
        assert self.seen.ask("config/set", zones=zones, source=source)["ok"]
        self.seen.wait_for_status("running")

    def pause(self):
        assert self.seen.ask("command/pause")["ok"]
        self.seen.wait_for_status("paused")
        assert self.seen.ask("command/resume")["ok"]
        self.seen.wait_for_status("running")

    def usage(self):
        """The least of several looks, since a commit or a reconnection holds more for a moment."""
        pid, looks = self.daemon.process.pid, []
        for _ in range(3):
            self.play_until(self.frames + 1)
            counts = count_of(pid, "task"), count_of(pid, "fd"), len(children(pid))
            looks.append((self.frames, megabytes(pid, "Anonymous"), *counts))
        return Usage(*map(min, zip(*looks, strict=True)))


@pytest.mark.parametrize(
    ("frames", "rounds"), [(20_000, 4), pytest.param(3_000_000, 40, marks=pytest.mark.acceptance)]
)
def test_nothing_piles_up(tmp_path, broker, subscribe, stand_in, usb_tree, frames, rounds):
    usb_tree.plug(CAMERA)
    soak, usages = Soak(tmp_path / "box", broker, subscribe, stand_in), []
    try:
        epoch = soak.seen.latest("state")["epoch"]
        for number in range(rounds):
            soak.unplug(LOSSES[number % len(LOSSES)])
            soak.lose_broker()
            soak.change_settings(number)
            soak.pause()
            visit_page(soak.page_port, pictures=3)
            soak.play_until(frames * (number + 1) // rounds)
            usages.append(soak.usage())
            print(usages[-1], flush=True)
        state = soak.seen.latest("state")
    finally:
        status = soak.daemon.stop()

    print(state["lines"])
    assert (status, state["epoch"]) == (0, epoch)
    assert state["lines"]["door"]["in"] > 0
    assert "Traceback" not in soak.daemon.log
    wait_until(lambda: all(map(is_gone, stand_in.callers_of("init"))))
    early, late = usages[rounds // 4 : rounds // 2], usages[rounds // 2 :]
    assert late[-1].megabytes - early[0].megabytes < MOST_GROWTH
    for field in ("threads", "handles", "children"):
        least_late = min(getattr(usage, field) for usage in late[-2:])
        assert least_late <= max(getattr(usage, field) for usage in early), field
