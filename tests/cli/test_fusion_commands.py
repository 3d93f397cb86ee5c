import json
from dataclasses import replace

import cv2
import numpy as np
import pytest
from typer.testing import CliRunner

from depthcount.cli.app import app
from depthcount.config import Config
from depthcount.errors import InputError
from depthcount.sources.opening import open_source, with_source_facts
from depthcount.sources.recording.reader import Recording
from depthcount.sources.recording.writer import RecordingWriter
from depthcount.sources.simulator import Simulation, draw_scene
from depthcount.sources.source import Frame
from support.recordings import write_wall_recording

FUSION = {"segmentation": {"model": "fusion"}}


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def frames():
    simulation = Simulation(draw_scene("black-objects", 2), 160, 120, 4)
    return [Frame(shot.depth, shot.offset, shot.color) for shot in simulation]


def recorded(folder, frames):
    writer = RecordingWriter(folder, 4, 580, color=True)
    for frame in frames:
        writer.add(frame)
    return folder


def test_a_recording_made_with_fusion_is_segmented_with_it(tmp_path, frames):
    folder = recorded(tmp_path / "hall", frames)
    run("segment", folder, "--out", tmp_path / "fused")
    run("segment", folder, "--out", tmp_path / "plain", "--model", "depth")
    fused, plain = (
        sum(cv2.imread(str(file)).sum() for file in (tmp_path / name).iterdir())
        for name in ("fused", "plain")
    )
    assert fused > 2 * plain > 0


def test_colour_that_never_came_is_recorded_black_and_counting_says_so(tmp_path, frames, caplog):
    folder = recorded(
        tmp_path / "hall", [frames[0], *(replace(f, color=None) for f in frames[1:9])]
    )
    np.testing.assert_array_equal(Recording(folder, color=True).frame(0).color, frames[0].color)
    run("count", folder)
    assert "too dark" in caplog.text


def test_colour_stays_with_its_depth_when_frames_are_deleted(tmp_path, frames):
    folder = recorded(tmp_path / "hall", frames[:3])
    (folder / "depth/000000.png").unlink()
    np.testing.assert_array_equal(Recording(folder, color=True).frame(0).color, frames[1].color)


@pytest.mark.parametrize("command", [["count"], ["segment", "--out", "unused"]])
def test_fusion_without_colour_is_refused(tmp_path, command):
    with pytest.raises(InputError, match="no colour that is registered"):
        run(*command, write_wall_recording(tmp_path), "--model", "fusion")


@pytest.mark.parametrize("model", ["depth", "fusion"])
def test_sources_give_colour_only_to_fusion(tmp_path, frames, model):
    folder = recorded(tmp_path / "hall", frames[:1])
    for source in ({"kind": "simulator"}, {"kind": "recording", "path": folder}):
        config = Config.model_validate({"source": source, "segmentation": {"model": model}})
        assert (open_source(config).read(1).color is not None) == (model == "fusion")


def test_the_benchmark_times_fusion_where_there_is_colour(tmp_path, frames):
    report = run("bench", recorded(tmp_path / "hall", frames[:10]), "--case", "recording", "--json")
    assert "FusionSegmenter.apply" in json.loads(report.stdout)["blocks"][0]["stages"]


def test_a_kinect_with_fusion_has_the_colour_cameras_lens_and_no_raw_depth():
    assert with_source_facts(Config()).focal_length == 580
    assert with_source_facts(Config.model_validate(FUSION)).focal_length == 525
    with pytest.raises(InputError, match="depth_format"):
        open_source(Config.model_validate(FUSION | {"source": {"depth_format": "raw"}}))
