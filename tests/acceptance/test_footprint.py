"""Memory and times of the whole service, with the unit's variables, on an idle machine.

The set-up page, Home Assistant's discovery and remote control are all on.
"""

import re
import sys
import time
from contextlib import suppress

import psutil
import pytest

from depthcount.mqtt.embedded import free_port
from depthcount.sources.simulator import demo_scene
from support.daemon import Daemon
from support.fakenect import fakenect_environment, write_visit_dump
from support.page_visit import visit_page
from support.processes import children, megabytes
from support.system import TUNING, UNIT, output_of
from support.waiting import wait_until

pytestmark = pytest.mark.acceptance

CAP = int(re.search(r"MemoryMax=(\d+)M", UNIT)[1])
COMPILE = (sys.executable, "-m", "depthcount.service.compiling")


@pytest.fixture
def page_port():
    return free_port()


@pytest.fixture
def start(tmp_path, broker, page_port):
    daemons = []

    def start(variables=None, model="depth", **sections):
        output_of(*COMPILE, model)
        sections |= {
            "mqtt": broker.settings,
            "segmentation": {"model": model},
            "web": {"port": page_port},
        }
        daemons.append(Daemon(tmp_path / "box", sections, TUNING | (variables or {})))
        return daemons[0]

    yield start
    daemons[0].stop()


def seconds_until(condition):
    began = time.monotonic()
    wait_until(condition)
    return time.monotonic() - began


def memory_of(daemon):
    """The service's PSS as on a box of its own. Here it would share libraries with this test."""
    pid = daemon.process.pid
    own = ("Private_Clean", "Private_Dirty")
    return megabytes(pid, "Rss") + sum(megabytes(each, k) for each in children(pid) for k in own)


def use_everything(seen, page_port):
    assert seen.ask("config/set", zones=demo_scene().settings["zones"])["ok"]
    assert seen.ask("command/snapshot")["ok"]
    visit_page(page_port, pictures=20)


def test_the_depth_model_fits_a_small_board(tmp_path, broker, subscribe, start, page_port):
    seen = subscribe(broker.port)
    daemon = start(
        fakenect_environment(write_visit_dump(tmp_path / "dump")),
        source={"depth_format": "raw"},
        **{"lines.door": demo_scene().settings["lines"]["door"]},
    )
    seen.wait_for("lines/door/in", "1")
    use_everything(seen, page_port)
    memory = memory_of(daemon)
    print(f"depth: {memory:.0f} MB")
    assert memory < 250


def test_fusion_fits_the_memory_cap(broker, subscribe, start, stand_in, page_port):
    seen = subscribe(broker.port)
    daemon = start(model="fusion", mask={"interval": 1})
    wait_until(lambda: len(seen.payloads("mask")) > 5)
    use_everything(seen, page_port)
    memory = memory_of(daemon)
    print(f"fusion: {memory:.0f} MB")
    assert memory < CAP


@pytest.mark.parametrize("model", ["depth", "fusion"])
def test_the_first_compilation_fits_the_memory_cap(
    tmp_path, broker, subscribe, start, stand_in, model
):
    seen, samples = subscribe(broker.port), []
    daemon = start({"NUMBA_CACHE_DIR": str(tmp_path / "empty")}, model)

    def has_compiled():
        with suppress(OSError, TypeError):  # A capture process may end while it is read.
            samples.append(memory_of(daemon))
        time.sleep(0.2)
        return seen.payloads("mask")

    seconds = seconds_until(has_compiled)
    print(f"compiling {model}: {seconds:.0f} s, {max(samples):.0f} MB")
    assert max(samples) < CAP


@pytest.mark.parametrize("driver", ["well", "hang in stop_depth"])
def test_it_starts_and_stops_within_two_seconds(broker, subscribe, start, stand_in, driver):
    seen = subscribe(broker.port)
    stand_in.behave(driver)
    daemon = start(mask={"interval": 0.5})
    first_mask = seconds_until(lambda: seen.payloads("mask"))
    print(f"{sum(psutil.Process(daemon.process.pid).cpu_times()[:2]):.2f} s of processor so far")
    broker.stall()
    time.sleep(2)  # Messages pile up.
    daemon.process.terminate()
    stopped = seconds_until(lambda: daemon.process.poll() is not None)
    print(f"{driver}: first mask after {first_mask:.2f} s; ended {stopped:.2f} s after SIGTERM")
    assert max(first_mask, stopped) < 2


@pytest.mark.parametrize("loss", ["fail process_events", "hang in process_events", "freeze"])
def test_a_lost_kinect_is_reported_within_three_seconds(broker, subscribe, start, stand_in, loss):
    seen = subscribe(broker.port)
    start()
    wait_until(lambda: seen.payloads("mask"))
    stand_in.behave(loss)
    reported = seconds_until(lambda: seen.latest("status")["state"] == "no_sensor")
    print(f"{loss}: reported after {reported:.2f} s")
    assert reported < 3
