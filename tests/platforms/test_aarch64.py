"""The kernels, compiled for a Raspberry Pi 4's processor. This shows results, not speed."""

import json
import os
import subprocess
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pytest

from depthcount.sources.recording.reader import Recording
from depthcount.sources.simulator import Simulation, demo_scene
from support.system import copy_of_checkout, program, run_for_long

pytestmark = pytest.mark.acceptance

REPLAY = Path(__file__).with_name("replay.py")
PACKAGES = ("lap", "llvmlite", "numba", "numpy", "opencv-python-headless", "pydantic")
# Sums are taken in another order there, so a pixel that is right on a threshold may flip.
MOST_DIFFERING = 1e-5


def unpack_python(root, scratch):
    for folder in ("lists/partial", "archives/partial"):
        (scratch / folder).mkdir(parents=True)
    (scratch / "status").touch()
    settings = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "APT::Sandbox::User": "root",
        "Dir::State::Lists": scratch / "lists",
        "Dir::State::status": scratch / "status",
        "Dir::Cache": scratch,
        "Debug::NoLocking": "true",
    }
    apt = [program("apt-get", "apt"), "-qq", *(f"-o{key}={to}" for key, to in settings.items())]
    subprocess.run([*apt, "update"])  # A source that lacks arm64 does not matter.
    options = ("--download-only", "--no-install-recommends")
    run_for_long(*apt, "install", *options, "python3", "libstdc++6")
    for package in scratch.glob("archives/*.deb"):
        run_for_long("dpkg", "-x", package, root)
    if not (root / "lib").exists():
        (root / "lib").symlink_to("usr/lib")
    return (root / "usr/bin/python3").resolve()


def add_wheels(folder, python):
    platforms = (f"--platform=manylinux{tag}_aarch64" for tag in ("_2_28", "_2_27", "2014"))
    run_for_long(
        *(sys.executable, "-m", "pip", "install", "--quiet", "--only-binary=:all:", *platforms),
        *("--target", folder, "--python-version", python.name.removeprefix("python")),
        *(f"{package}=={version(package)}" for package in PACKAGES),
    )


@pytest.fixture(scope="module")
def replay_on_both(tmp_path_factory):
    qemu = program("qemu-aarch64-static", "qemu-user-static")
    root = tmp_path_factory.mktemp("arm64")
    python = unpack_python(root, tmp_path_factory.mktemp("apt"))
    add_wheels(root / "wheels", python)
    clone = copy_of_checkout(root / "clone")
    ours = f"{clone}/daemon:{clone}/segmentation"

    def replay(frames, name, path, *command):
        results = frames.with_name(f"{name}.npz")
        variables = {"PYTHONPATH": path, "NUMBA_CACHE_DIR": str(root / f"{name}-cache")}
        run_for_long(*command, REPLAY, frames, results, env=os.environ | variables)
        return np.load(results)

    emulated = (qemu, "-cpu", "cortex-a72", "-L", root, python)
    return lambda frames: (
        replay(frames, "native", ours, sys.executable),
        replay(frames, "emulated", f"{ours}:{root}/wheels", *emulated),
    )


def real_queue(real_data):
    settings = tomllib.loads((real_data / "lab-queue/config.toml").read_text())
    recording = Recording(real_data / "lab-queue", settings["source"]["fps"], color=True)
    return settings, [recording.frame(number) for number in range(len(recording))]


def simulated_visit_with_fusion(_real_data):
    simulation = Simulation(demo_scene(), 320, 240, 10)
    settings = {**demo_scene().settings, "segmentation": {"model": "fusion"}}
    return settings, [simulation.frame_at(number / 10) for number in range(90)]


@pytest.mark.parametrize("clip", [real_queue, simulated_visit_with_fusion])
def test_aarch64_gives_the_same_masks_and_events(replay_on_both, real_data, tmp_path, clip):
    settings, frames = clip(real_data)
    np.savez(
        tmp_path / "frames.npz",
        settings=json.dumps(settings),
        depths=[frame.depth for frame in frames],
        offsets=[frame.offset for frame in frames],
        colors=[frame.color for frame in frames],
    )
    native, emulated = replay_on_both(tmp_path / "frames.npz")

    differing = native["masks"] != emulated["masks"]
    events = json.loads(str(native["events"]))
    print(f"{differing.sum()} of {differing.size} pixels differ; {len(events)} events")
    assert emulated["machine"] == "aarch64"
    assert "crossing" in {event["type"] for event in events}
    assert json.loads(str(emulated["events"])) == [pytest.approx(each, abs=2e-3) for each in events]
    assert differing.mean() <= MOST_DIFFERING
