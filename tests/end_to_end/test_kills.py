"""Totals and events through `kill -9` and a broker that stops, stalls and restarts."""

import json
import random
import time
from collections import Counter, defaultdict
from itertools import pairwise

import pytest

from support.recordings import EVERYWHERE, line_across_passer
from support.waiting import wait_until

LINES = {f"lines.x{number}": line_across_passer(0.2 * number - 0.7) for number in range(8)}


def totals(state):
    return {(line, way): n for line, ways in state["lines"].items() for way, n in ways.items()}


def copies_by_id(events):
    copies = defaultdict(list)
    for event in events:
        copies[event["id"]].append({**event, "late": None})
    return copies


def crossings(subscriber):
    unique = (copies[0] for copies in copies_by_id(subscriber.json("event")).values())
    return Counter((event["line"], event["direction"]) for event in unique if "line" in event)


def kill_at_random(daemon, dice):
    """One time in six while it starts, else while people pass."""
    if dice.random() > 1 / 6:
        daemon.wait_for_log("status: running")
    time.sleep(dice.uniform(0, 1.8))
    daemon.kill()


@pytest.mark.parametrize("kills", [5, pytest.param(200, marks=pytest.mark.acceptance)])
def test_no_total_steps_back_and_no_crossing_is_lost(
    idle_broker, subscribe, launch, passer, tmp_path, kills
):
    broker, dice = idle_broker, random.Random(5)
    broker.start_persistent()
    seen = subscribe(broker.port, session="panel")
    settings = {**passer, **LINES, "device": {"state_dir": tmp_path / "state"}}
    mishaps = [None, broker.stall, broker.resume, broker.shut_down, broker.start_persistent]
    for number in range(kills):
        daemon = launch(**settings)
        if mishap := mishaps[number % len(mishaps)]:
            time.sleep(dice.uniform(0, 2))
            mishap()
        kill_at_random(daemon, dice)

    daemon = launch(**settings)
    daemon.wait_for_log("connected")
    wait_until(lambda: crossings(seen))
    assert seen.ask("config/set", ignore={"all": EVERYWHERE})["ok"]
    wait_until(
        lambda: Counter(totals(seen.latest("state"))) == crossings(seen),
        lambda: f"{seen.latest('state')} {crossings(seen)}",
    )
    # The broker may hand a subscriber the same message twice.
    states = [json.loads(text) for text in dict.fromkeys(seen.texts("state"))]
    assert len({state["epoch"] for state in states}) == 1
    for before, after in pairwise(map(totals, states)):
        assert all(after[key] >= total for key, total in before.items())
    events = seen.json("event")
    copies = copies_by_id(events)
    assert all(copy == same[0] for same in copies.values() for copy in same)
    times = [same[0]["time"] for same in copies.values() if same[0]["type"] == "occupancy"]
    assert times == sorted(times)
    print(
        f"{kills} kills: {crossings(seen).total()} crossings, {len(copies)} events, "
        f"{len(events) - len(copies)} duplicates, {sum(event['late'] for event in events)} late"
    )
