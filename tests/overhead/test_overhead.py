"""What the daemon adds to the pipeline: MQTT, the disk, health and a page that nobody watches."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from depthcount.mqtt.embedded import free_port
from support.daemon import write_settings

METERED = Path(__file__).with_name("metered.py")


@pytest.mark.acceptance
def test_the_daemon_costs_little_more_than_its_pipeline(real_data, broker, subscribe, tmp_path):
    """The two run side by side, so that other load on the machine weighs on both."""
    folder, seen = real_data / "lab-queue", subscribe(broker.port)
    own = tomllib.loads((folder / "config.toml").read_text())
    settings = {
        "device": {"id": "hall", "state_dir": tmp_path / "state"},
        "source": own["source"] | {"kind": "recording", "path": folder, "fps": 30},
        "lines.aisle": own["lines"]["aisle"],
        "mqtt": broker.settings,
        "web": {"port": free_port()},
    }
    file = write_settings(tmp_path / "config.toml", settings)
    runs = [
        subprocess.Popen([sys.executable, METERED, what, file], stdout=subprocess.PIPE)
        for what in ("daemon", "pipeline")
    ]
    daemon, pipeline = (float(run.communicate()[0]) for run in runs)
    print(
        f"daemon {daemon:.3f} ms a frame, pipeline {pipeline:.3f} ms: {daemon / pipeline:.2f}x, "
        f"with {len(seen.messages)} messages"
    )
    assert any(event["type"] == "crossing" for event in seen.json("event"))
    assert daemon <= 1.5 * pipeline
