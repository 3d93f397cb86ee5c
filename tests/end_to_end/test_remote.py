"""Requests over a real broker, and faults of a real file system."""

import signal
import statistics
import time
from queue import Queue

import pytest

from depthcount.config.schema import Mqtt
from depthcount.mqtt.subscriber import subscription
from support.recordings import EVERYWHERE, line_across_passer
from support.system import DEPTHCOUNT, attempt, output_of, program
from support.waiting import PATIENCE, wait_until


def test_a_box_is_run_from_its_broker(idle_broker, subscribe, launch):
    idle_broker.start_persistent()  # It drops no answer, however many there are.
    seen = subscribe(idle_broker.port)
    seen.retain("command/pause", "{}")
    daemon = launch()
    seen.wait_for("availability", "online")
    assert seen.ask("config/set", zones={"new": EVERYWHERE})["ok"]
    assert "new" in seen.latest("config")["zones"]  # It came before the answer.
    assert len(seen.json("result")) == 1
    assert "status: paused" not in daemon.log

    assert seen.ask("config/set", zones=None)["ok"]
    seen.wait_for("zones/new/people", "")
    seen.send("config/set", " " * 1_000_000)
    wait_until(lambda: "over 64 kB" in seen.latest("result").get("error", ""))

    daemon.settings.write_text(daemon.settings.read_text() + "[mask]\ninterval = 8\n")
    daemon.process.send_signal(signal.SIGHUP)
    wait_until(lambda: seen.latest("config/origins")["mask.interval"] == "file")

    def flood():
        for _ in range(200):
            seen.send("config/set/people.min_height", "1.5")
        return any("too many" in text for text in seen.texts("result"))

    wait_until(flood)
    wait_until(lambda: seen.ask("command/pause")["ok"])
    assert seen.latest("status")["state"] == "paused"


@pytest.fixture
def on_small_disk(tmp_path):
    """Gives a wrapper that runs a command with a file system of its own as its state folder."""
    unshare = [program("unshare", "util-linux"), "--map-root-user", "--mount"]
    if attempt(*unshare, "true").returncode:
        pytest.skip("needs user namespaces")
    (tmp_path / "disk").mkdir()

    def wrapper(preparation):
        script = f'mount -t tmpfs -o size=1m disk "$0" && {{ {preparation}; exec "$@"; }}'
        return [*unshare, "sh", "-c", script, tmp_path / "disk"]

    return wrapper


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ('cat /dev/zero > "$0/filler" 2> /dev/null', "disk is full"),
        ('mount -o remount,ro,bind "$0"', "readonly"),
    ],
    ids=["full", "read-only"],
)
def test_counting_and_pause_go_on_without_a_disk(
    broker, subscribe, launch, passer, on_small_disk, tmp_path, fault, cause
):
    seen, settings = subscribe(broker.port), {**passer, "lines.door": line_across_passer(0)}
    healthy = launch(**settings, device={"state_dir": tmp_path / "good"})
    wait_until(lambda: "1" in seen.texts("lines/door/in"))
    healthy.stop()
    epoch = seen.latest("state")["epoch"]

    wrapper = on_small_disk(f'cp "$0"/../good/* "$0"; {fault}')
    launch(**settings, device={"state_dir": tmp_path / "disk"}, wrapper=wrapper).wait_for_log(cause)
    wait_until(lambda: seen.latest("state")["epoch"] != epoch)
    wait_until(lambda: seen.latest("state")["lines"]["door"]["in"])
    assert seen.ask("command/pause").items() >= {"ok": True, "saved": False}.items()
    assert cause in seen.wait_for_status("paused")["warnings"][0]


def test_the_demo_keeps_state_only_if_asked(state_home, tmp_path):
    output_of(DEPTHCOUNT, "demo", "--seconds", "0", cwd=state_home)
    assert not list(state_home.iterdir())
    output_of(DEPTHCOUNT, "demo", "--seconds", "2", "--state-dir", tmp_path)
    today = output_of(DEPTHCOUNT, "report", "--state-dir", tmp_path, "--by", "day", "--csv")
    assert ",0,0,0," in today


@pytest.mark.acceptance
def test_how_soon_a_change_is_answered_and_what_a_flood_costs(broker, subscribe, launch):
    """Needs an idle machine."""
    seen, answers, delays = subscribe(broker.port), Queue(), []
    launch(source={"kind": "simulator"})
    seen.wait_for_status("running")
    topic = "depthcount/hall/result"
    with subscription(Mqtt(**broker.settings), topic, lambda *answer: answers.put(answer)):
        for number in range(200):
            began = time.monotonic()
            seen.send("config/set/people.min_height", str(1 + number / 1000))
            assert '"ok": true' in answers.get(timeout=PATIENCE)[1]
            delays.append(1000 * (time.monotonic() - began))
            time.sleep(0.05 + number % 7 / 200)
    print(f"answered in {statistics.median(delays):.0f} ms, at worst {max(delays):.0f} ms")

    statuses, sent, began = len(seen.texts("status")), 0, time.monotonic()
    while len(seen.texts("status")) < statuses + 2:
        for _ in range(20):
            sent += 1
            seen.send("config/set/people.min_height", str(1 + sent % 100 / 1000))
        time.sleep(0.01)
    before, after = seen.json("status")[-2:]
    print(
        f"{sent / (time.monotonic() - began):.0f} requests a second: {after['fps']} fps, "
        f"{after['dropped_frames'] - before['dropped_frames']} frames dropped in 30 s"
    )
    assert max(delays) < 200
    assert after["dropped_frames"] - before["dropped_frames"] < 90  # one in ten
