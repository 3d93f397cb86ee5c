import subprocess
import sys

import pytest

from depthcount.config import Config
from depthcount.errors import InputError
from depthcount.sources import playback
from depthcount.sources.opening import open_source, with_source_facts
from support.layouts import flat, save_recording


class Clock:
    now = 1000.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(playback, "time", Clock())
    return playback.time


def settings(folder, **source):
    return Config.model_validate({"source": {"kind": "recording", "path": str(folder), **source}})


@pytest.fixture
def five_frames(tmp_path):
    own = "[source]\nfps = 0.5\nfocal_length = 456"
    return save_recording(tmp_path, map(flat, range(5)), own)


def seen(frame):
    return frame.depth[0, 0], frame.offset


def test_a_slow_recording_plays_at_its_own_pace_without_a_fault(five_frames, clock):
    source = open_source(settings(five_frames))
    clock.sleep(60)  # Its clock starts with the first read.
    assert seen(source.read(1.5)) == (0, 0)
    assert source.read(1.5) is None
    assert (clock.now, source.fault) == (1061.5, None)
    assert seen(source.read(1.5)) == (1, 2)
    assert (clock.now, source.dropped) == (1062, 0)


def test_a_late_reader_gets_the_newest_frame_and_always_the_last(five_frames, clock):
    source = open_source(settings(five_frames))
    source.read(0)
    clock.sleep(4.5)
    assert (seen(source.read(0)), source.dropped) == ((2, 4), 1)
    clock.sleep(100)
    assert (seen(source.read(0)), source.dropped) == ((4, 8), 2)
    with pytest.raises(EOFError):
        source.read(0)


def test_a_loop_keeps_its_offsets_growing(five_frames, clock):
    source = open_source(settings(five_frames, loop=True))
    assert [seen(source.read(9)) for _ in range(12)] == [(n % 5, 2 * n) for n in range(12)]
    clock.sleep(1000)
    assert (seen(source.read(9)), source.dropped) == ((1, 1022), 499)


def test_the_simulator_runs_on_past_its_scene(clock):
    source = open_source(Config.model_validate({"source": {"kind": "simulator", "fps": 4}}))
    assert source.read(0).depth.shape == (480, 640)
    clock.sleep(3600.1)
    assert source.read(0).offset == 3600


def test_a_recording_supplies_only_what_the_settings_leave_out(five_frames):
    filled = with_source_facts(settings(five_frames))
    assert (filled.source.fps, filled.focal_length) == (0.5, 456)
    filled = with_source_facts(settings(five_frames, fps=30))
    assert (filled.source.fps, filled.focal_length) == (30, 456)
    filled = with_source_facts(settings(five_frames, focal_length=580))
    assert (filled.source.fps, filled.focal_length) == (0.5, 580)


def test_tum_supplies_facts_from_its_layout_and_times(tmp_path):
    save_recording(tmp_path, [flat(1), flat(2)])
    (tmp_path / "depth.txt").write_text("7.0 depth/0.png\n7.25 depth/1.png\n")
    filled = with_source_facts(settings(tmp_path))
    assert (filled.source.fps, filled.focal_length) == (4, 525)


def test_a_kinect_without_freenect_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "freenect", None)
    with pytest.raises(InputError, match=r"libfreenect-dev.*\[box\]"):
        open_source(Config())


def test_a_recording_loads_no_other_kind_of_source(five_frames):
    script = (
        "import sys; from depthcount import Config;"
        "from depthcount.sources.opening import open_source;"
        "open_source(Config(source={'kind': 'recording', 'path': sys.argv[1]}));"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, five_frames], text=True).split()
    assert "depthcount.sources.recording.reader" in loaded
    assert not {"depthcount.sources.simulator", "freenect"} & set(loaded)
