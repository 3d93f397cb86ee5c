"""Starting, stopping and dying, as the broker and systemd see them."""

import json
import socket
import subprocess

import pytest

from depthcount.mqtt.connection import KEEPALIVE
from support.system import DEPTHCOUNT
from support.waiting import PATIENCE, wait_until


@pytest.fixture
def systemd(tmp_path_factory):
    """A notify socket such as systemd's."""
    pytest.importorskip("systemd.daemon", reason="needs the extra `box`")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(str(tmp_path_factory.mktemp("run") / "notify"))
        listener.settimeout(PATIENCE)
        yield listener


def notes_until(systemd, last):
    notes = []
    while not (notes and notes[-1].startswith(last)):
        notes.append(systemd.recv(4096).decode())
    return notes


def test_sigterm_says_offline(broker, subscribe, launch):
    seen = subscribe(broker.port)
    daemon = launch()
    wait_until(lambda: seen.payloads("mask"))
    assert daemon.stop() == 0
    seen.wait_for("availability", "offline")
    assert seen.texts("availability") == ["online", "offline"]


def test_sigterm_does_not_wait_for_a_stalled_broker(broker, subscribe, launch):
    seen = subscribe(broker.port)
    daemon = launch()
    wait_until(lambda: seen.payloads("mask"))
    broker.stall()
    daemon.process.terminate()
    assert daemon.process.wait(KEEPALIVE) == 0  # Waiting for the broker would take longer.
    broker.resume()
    seen.wait_for("availability", "offline")


def test_a_killed_daemon_leaves_its_will(broker, subscribe, launch):
    seen = subscribe(broker.port)
    daemon = launch()
    seen.wait_for("availability", "online")
    daemon.process.kill()
    seen.wait_for("availability", "offline")
    assert subscribe(broker.port).retained()["availability"] == "offline"


def test_systemd_hears_of_every_step_without_a_broker(launch, systemd):
    daemon = launch(environment={"NOTIFY_SOCKET": systemd.getsockname()})
    assert notes_until(systemd, "READY=1") == ["STATUS=starting", "READY=1"]
    while "cannot connect" not in notes_until(systemd, "STATUS=")[-1]:
        pass
    notes_until(systemd, "WATCHDOG=1")
    daemon.process.terminate()
    notes_until(systemd, "STOPPING=1")
    assert daemon.exit_status() == 0


def test_compiling_feeds_the_watchdog_and_yields_to_sigterm(
    broker, subscribe, launch, systemd, tmp_path
):
    seen = subscribe(broker.port)
    cold = {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    daemon = launch(environment={"NOTIFY_SOCKET": systemd.getsockname(), **cold})
    seen.wait_for("availability", "online")
    for _ in range(2):
        notes_until(systemd, "WATCHDOG=1")
    daemon.process.terminate()
    notes_until(systemd, "STOPPING=1")
    assert daemon.exit_status() == 0
    seen.wait_for("availability", "offline")
    assert {status["state"] for status in seen.json("status")} == {"starting"}
    assert seen.texts("occupied") == ["None"]


def test_the_service_imports_nothing_of_the_demo_or_the_evaluation(broker, launch, wall):
    daemon = launch(
        source={"kind": "recording", "path": wall}, environment={"PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert daemon.exit_status() == 0
    imported = {line.rpartition("|")[2].strip() for line in daemon.log.splitlines()}
    assert "depthcount.service.loop" in imported
    assert not imported & {
        "amqtt",
        "depthcount.drawing.video",
        "depthcount.evaluation",
        "depthcount.mqtt.subscriber",
        "depthcount.sources.simulator",
    }


def test_the_demo_prints_what_a_subscriber_receives_until_nobody_reads_it():
    pipe, command = subprocess.PIPE, [DEPTHCOUNT, "demo", "--seconds", "60", "--port", "0"]
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as demo:
        visit = next(event for event in map(json.loads, demo.stdout) if event.get("occupied"))
        demo.stdout.close()
        log = demo.stderr.read()
    assert visit["device"] == "demo"
    assert (demo.returncode, log.splitlines()[-1]) == (0, "INFO stopped")
    assert "Traceback" not in log
