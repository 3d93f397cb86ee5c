"""What a box costs its memory card and Home Assistant's database while nobody is there."""

from pathlib import Path

import pytest

from depthcount.mqtt.home_assistant.entities import entities
from depthcount.sources.simulator import Simulation, draw_scene, wall_scene

DAY = 86400


def bytes_written():
    """Whole pages that this process made the disk write; on a tmpfs, what it asked to write."""
    fields = dict(line.split(": ") for line in Path("/proc/self/io").read_text().splitlines())
    return int(fields["write_bytes"]) or int(fields["wchar"])


def entity_states(box, topics):
    states = [box.retained[topic] for topic in topics if topic not in ("status", "event")]
    return [*states, box.status["state"], box.status["warnings"]]


def watch(box, scene, seconds, period):
    """Gives the bytes written and the changes of enabled entities, after the first 5 minutes."""
    enabled = (e for e in entities(box.window.config()).values() if "enabled_by_default" not in e)
    topics = [e["state_topic"].split("/", 2)[2] for e in enabled if "state_topic" in e]
    simulation, changes, retained = Simulation(scene, 640, 480, 1 / period), 0, None
    for offset in range(0, 300 + seconds, period):
        box.show(simulation.frame_at(offset), period)
        events = box.deliver()
        if offset < 300:
            before, states = bytes_written(), entity_states(box, topics)
        elif box.retained is not retained:
            retained, old, states = box.retained, states, entity_states(box, topics)
            changes += sum(one != other for one, other in zip(old, states, strict=True))
            changes += sum(event["type"] == "crossing" for event in events)
    return bytes_written() - before, changes


def test_an_idle_hour(make_box):
    box = make_box({"source": {"fps": 0.5}, "mount": {"height": 1.3, "pitch": 0}}, scripted=False)
    written, changes = watch(box, wall_scene(5.0, duration=DAY), 3600, period=2)
    assert box.state["people"] == 0
    assert 0 < written < 20e6 / 24 / 3  # The rest is for the background.
    assert changes == 0


@pytest.mark.acceptance
def test_a_day_of_pets_a_door_and_a_curtain(make_box):
    scene = draw_scene("quiet-day", seed=100_000)
    box = make_box({**scene.settings, "source": {"fps": 1}}, scripted=False)
    written, changes = watch(box, scene, DAY, period=1)
    print(f"{written / 1e6:.1f} MB written, {changes} changes of state")
    assert written < 20e6
    assert changes < 500
