import numpy as np
import pytest

from depthcount.errors import InputError, RunError
from depthcount.sources.recording.facts import facts_of
from depthcount.sources.recording.reader import Recording
from depthcount.sources.recording.writer import RecordingWriter
from depthcount.sources.source import Frame
from support.layouts import flat


def test_frames_times_and_facts_come_back_exactly(tmp_path):
    depths = np.random.default_rng(0).integers(0, 2**16, (3, 6, 8), np.uint16)
    offsets = [0.0, 1 / 3, np.float64(0.1) * 7]
    writer = RecordingWriter(tmp_path / "new/门", fps=0.85, focal_length=456)
    for depth, offset in zip(depths, offsets, strict=True):
        writer.add(Frame(depth, offset))
    recording = Recording(tmp_path / "new/门")
    assert np.array_equal([frame.depth for frame in recording.frames()], depths)
    assert recording.offsets == offsets
    assert facts_of(tmp_path / "new/门") == {"fps": 0.85, "focal_length": 456}


def test_the_stored_format_is_the_documented_one(tmp_path):
    RecordingWriter(tmp_path, fps=30.0, focal_length=580).add(Frame(flat(1), 0.0))
    assert (tmp_path / "config.toml").read_text() == "[source]\nfps = 30.0\nfocal_length = 580\n"
    assert (tmp_path / "times.txt").read_text() == "0.0 depth/000000.png\n"
    assert [file.name for file in (tmp_path / "depth").iterdir()] == ["000000.png"]


def test_only_a_folder_without_frames_can_be_used_again(tmp_path):
    RecordingWriter(tmp_path, 30, 580)
    RecordingWriter(tmp_path, 30, 580).add(Frame(flat(1), 0))
    with pytest.raises(InputError, match="not empty"):
        RecordingWriter(tmp_path, 30, 580)


def test_a_failed_write_keeps_the_earlier_frames(tmp_path):
    writer = RecordingWriter(tmp_path, 30, 580)
    writer.add(Frame(flat(1), 0))
    (tmp_path / "depth/.unfinished").mkdir()
    with pytest.raises(RunError, match="1 frames are kept"):
        writer.add(Frame(flat(2), 1))
    assert len(Recording(tmp_path)) == 1
