"""count, segment, record and bench, run as a user runs them."""

import json
import os
import pty
import signal
import subprocess
from contextlib import suppress

import cv2
import pytest

from depthcount.sources.recording.reader import Recording
from depthcount.sources.simulator import Simulation, demo_scene
from support.layouts import flat, save, save_recording
from support.system import DEPTHCOUNT
from support.waiting import wait_until

FRAMES = 50


def depthcount(*arguments, status=0, stdout=subprocess.PIPE):
    command = [DEPTHCOUNT, *map(str, arguments)]
    done = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, timeout=300)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def events_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    """Ten seconds in which someone comes in and leaves."""
    simulation = Simulation(demo_scene(), 320, 240)
    depths = (simulation.frame_at(number / 5).depth for number in range(FRAMES))
    return save_recording(tmp_path_factory.mktemp("visit") / "прихожая", depths, "source.fps = 5")


@pytest.fixture(scope="module")
def counted(visit):
    return depthcount("count", visit)


def playing(folder, tmp_path, more=""):
    file = tmp_path / "playing.toml"
    file.write_text(f'[source]\nkind = "recording"\npath = "{folder}"\n{more}', encoding="utf-8")
    return file


def test_count_prints_events_and_names_the_settings_it_took(visit, counted):
    people = [event["people"] for event in events_of(counted) if event["type"] == "occupancy"]
    assert people[-2:] == [1, 0]
    assert str(visit / "config.toml") in counted.stderr
    assert "Counting" not in counted.stderr


def test_count_takes_the_rate_from_the_recording_under_other_settings(visit, counted, tmp_path):
    (tmp_path / "other.toml").touch()
    done = depthcount("count", visit, "--config", tmp_path / "other.toml")
    assert done.stdout == counted.stdout
    assert "config.toml" not in done.stderr


@pytest.mark.parametrize("name", ["12:30 门.mp4", "out.avi"])
def test_count_draws_every_frame(visit, counted, tmp_path, name):
    done = depthcount("count", visit, "--video", tmp_path / name)
    assert (done.stdout, done.stderr) == (counted.stdout, counted.stderr)
    video = cv2.VideoCapture(str(tmp_path / name))
    assert (video.get(cv2.CAP_PROP_FRAME_COUNT), video.get(cv2.CAP_PROP_FPS)) == (FRAMES, 5)
    assert video.read()[1].shape == (480, 640, 3)


@pytest.mark.parametrize(
    ("name", "cause"), [("a.txt", ".mp4"), ("no/a.mp4", "No such file"), ("\udcff.mp4", "UTF-8")]
)
def test_count_refuses_a_video_that_it_cannot_write(visit, tmp_path, name, cause):
    assert cause in depthcount("count", visit, "--video", tmp_path / name, status=2).stderr


def test_count_notices_a_video_on_a_full_disk(visit, tmp_path):
    (tmp_path / "a.mp4").symlink_to("/dev/full")
    done = depthcount("count", visit, "--video", tmp_path / "a.mp4", status=1)
    assert "not written whole" in done.stderr


def test_count_ends_quietly_on_a_closed_pipe(visit):
    reading, writing = os.pipe()
    os.close(reading)
    done = depthcount("count", visit, status=1, stdout=writing)
    os.close(writing)
    assert "pipe" not in done.stderr.lower().replace(str(visit).lower(), "")


def test_count_shows_progress_on_a_terminal_and_still_pipes_its_events(visit, counted):
    screen, terminal = pty.openpty()
    command, environment = [DEPTHCOUNT, "count", visit], os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment) as run:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # A terminal's end is an error, not an empty read.
            while True:
                shown += os.read(screen, 4096)
        assert run.stdout.read().decode() == counted.stdout
    os.close(screen)
    assert b"Counting" in shown


def test_segment_names_each_mask_as_its_frame(visit, tmp_path):
    assert depthcount("segment", visit, "--out", tmp_path / "a/b").stdout == ""
    masks = {file.name: cv2.imread(str(file), -1) for file in (tmp_path / "a/b").iterdir()}
    assert set(masks) == {f"{number}.png" for number in range(FRAMES)}
    assert not masks["5.png"].any()
    assert (masks["22.png"] == 255).sum() > 1000


def test_segment_never_replaces_the_depth_frames(tmp_path):
    save_recording(tmp_path, [flat(1000)])
    done = depthcount("segment", tmp_path, "--out", tmp_path / "depth", status=2)
    assert "would replace the depth frames" in done.stderr


def test_segment_never_replaces_true_masks(tmp_path):
    save_recording(tmp_path, [flat(1000)])
    save(tmp_path / "reference/0.png", flat(255).astype("uint8"))
    done = depthcount("segment", tmp_path, "--out", tmp_path / "reference", status=2)
    assert "true masks" in done.stderr
    assert cv2.imread(str(tmp_path / "reference/0.png")).all()


def test_count_says_why_a_short_recording_gives_no_event(counted, tmp_path):
    done = depthcount("count", save_recording(tmp_path, [flat(2500, (60, 80))] * 3))
    assert "before calibration" in done.stderr
    assert "before calibration" not in counted.stderr


def test_record_ends_with_its_source_and_keeps_its_facts(tmp_path):
    save_recording(tmp_path / "in", [flat(1), flat(2)], "[source]\nfps = 8\nfocal_length = 456")
    depthcount("record", tmp_path / "out", "--config", playing(tmp_path / "in", tmp_path))
    recording = Recording(tmp_path / "out")
    assert [(f.depth[0, 0], f.offset) for f in recording.frames()] == [(1, 0), (2, 0.125)]
    assert "focal_length = 456" in (tmp_path / "out/config.toml").read_text()


def test_record_ends_after_its_seconds(visit, tmp_path):
    endless = playing(visit, tmp_path, "loop = true")
    depthcount("record", tmp_path / "out", "--seconds", 0.5, "--config", endless)
    assert Recording(tmp_path / "out").offsets[-1] < 0.5


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_record_keeps_its_frames_on_a_signal(visit, tmp_path, number):
    endless = playing(visit, tmp_path, "loop = true")
    with subprocess.Popen([DEPTHCOUNT, "record", tmp_path / "out", "--config", endless]) as run:
        try:
            wait_until((tmp_path / "out/depth/000001.png").exists)
        finally:
            run.send_signal(number)
    assert run.returncode == 0
    assert len(list(Recording(tmp_path / "out").frames())) >= 2


def test_segment_replaces_masks_but_no_frames(visit, tmp_path):
    for _ in range(2):
        depthcount("segment", visit, "--out", tmp_path)
    frame = sorted(tmp_path.iterdir())[3]
    cv2.imwrite(str(frame), flat(2000, (6, 8)))
    assert "is no mask" in depthcount("segment", visit, "--out", tmp_path, status=2).stderr
    assert cv2.imread(str(frame), cv2.IMREAD_UNCHANGED).shape == (6, 8)


def test_bench_times_a_recording_at_each_size_and_with_many_places(visit):
    cases = "--case", "recording", "--case", "sizes,places"
    report = json.loads(depthcount("bench", visit, *cases, "--frames", 10, "--json").stdout)
    sizes = [block["size"] for block in report["blocks"]]
    assert sizes == [[320, 240], [320, 240], [640, 480], [1280, 720], [320, 240], [320, 240]]
    mask = report["blocks"][0]["stages"]["DepthSegmenter.apply"]
    assert (mask["frames"], mask["peer"]) == (10, "MOG2")
    assert 0.1 < mask["ours"]["megabytes"] < mask["peers"]["megabytes"]
    assert [target["goal"] for target in report["targets"]][-2:] == ["at most 1.5x"] * 2


def test_bench_refuses_a_recording_that_is_too_short(tmp_path):
    save_recording(tmp_path, [flat(2000, (6, 8))] * 3)
    assert "too short" in depthcount("bench", tmp_path, status=2).stderr


def test_bench_needs_no_recording_unless_that_is_the_case():
    table = depthcount("bench", "--case", "one", "--frames", 10).stdout
    assert "one person, 640x480, 1.0 people counted" in table
    assert "FusionSegmenter.apply" in table
    assert "Name its folder" in depthcount("bench", "--case", "recording", status=2).stderr
    assert "crowd, noise" in depthcount("bench", "--case", "crwod", status=2).stderr
