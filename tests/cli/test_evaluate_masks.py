import json
import shutil

import cv2
import numpy as np
import pytest
from typer.testing import CliRunner

from depthcount.cli.app import app
from depthcount.errors import InputError
from depthcount.evaluation import bgslibrary
from support.layouts import flat, save, save_recording

SHAPE = (60, 80)


def evaluate(*options):
    arguments = ["evaluate", "masks", *map(str, options)]
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


@pytest.fixture
def sbm(tmp_path):
    """From frame 3, the left half is nearer. Only frame 5 is both true and scored."""
    for number in range(8):
        depth = flat(3000, SHAPE)
        depth[:, :40] = 2000 if number >= 3 else 3000
        save(tmp_path / f"depth/d{number:06}.png", depth)
        save(tmp_path / f"input/in{number:06}.png", np.full((*SHAPE, 3), 120, np.uint8))
    truth, region = np.zeros(SHAPE, np.uint8), np.zeros(SHAPE, np.uint8)
    truth[:, :20], truth[:, 20:30], truth[:, 30:40], region[:, :70] = 255, 170, 50, 255
    truth[:, 70:] = 255
    save(tmp_path / "groundtruth/gt000005.png", truth)
    save(tmp_path / "groundtruth/gt000001.png", truth)
    (tmp_path / "groundtruth/gt000006.txt").write_text("stray")
    save(tmp_path / "ROI.bmp", region)
    (tmp_path / "temporalROI.txt").write_text("4 7\n")
    return tmp_path


def test_sbm_is_scored_by_its_regions_labels_and_sparse_truth(sbm):
    scores = json.loads(evaluate(sbm, "--method", "fusion, depth", "--json"))["all"]
    for method in ("fusion", "depth"):
        assert (scores[method]["FN"], scores[method]["FP"]) == (0, 10 / 40)


def test_recordings_of_one_name_are_not_merged(sbm, tmp_path_factory):
    namesake = shutil.copytree(sbm, tmp_path_factory.mktemp("other") / sbm.name)
    with pytest.raises(InputError, match="Two recordings"):
        evaluate(sbm, namesake, "--method", "depth")


def test_every_method_is_tabled_and_drawn(tmp_path):
    table = evaluate(
        "--kind", "general,shadows", "--size", "80x60", "--fps", 2, "--pictures", tmp_path
    )
    blocks = [
        [line.split() for line in block.splitlines()] for block in table.strip().split("\n\n")
    ]
    assert [(block[0][0], block[0][-1]) for block in blocks] == [
        ("general", "RM"),
        ("shadows", "RM"),
        ("all", "RC"),
    ]
    assert {"fusion", "published-color", "MOG2-joined", "KNN-rgbd"} <= {row[0] for row in blocks[2]}
    for name in ("general-0", "shadows-0", "roc"):
        assert cv2.imread(str(tmp_path / f"{name}.png")).std() > 10


def test_a_recording_without_colour_gets_the_depth_methods(tmp_path):
    save_recording(tmp_path, [flat(2000, SHAPE)] * 6)
    save(tmp_path / "reference/5.png", np.zeros(SHAPE, np.uint8))
    methods = json.loads(evaluate(tmp_path, "--json"))["all"]
    assert {"depth", "published-hybrid", "KNN-depth"} <= methods.keys()
    assert "fusion" not in methods
    with pytest.raises(InputError, match="no registered colour"):
        evaluate(tmp_path, "--method", "fusion")


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("temporalROI.txt", b"four seven", "two numbers"),
        ("temporalROI.txt", b"6 7", "no true mask"),
        ("groundtruth/gt000005.png", b"?", "corrupt"),
        ("groundtruth/gt000005.png", cv2.imencode(".png", np.ones(SHAPE, np.uint8))[1], "0 and 1"),
        ("ROI.bmp", cv2.imencode(".bmp", np.zeros((6, 8), np.uint8))[1], "is 8x6"),
        ("ROI.bmp", cv2.imencode(".bmp", np.zeros(SHAPE, np.uint8))[1], "No pixel"),
    ],
    ids=["words", "no-truth", "corrupt", "ones", "small-region", "empty-region"],
)
def test_bad_truth_is_named(sbm, file, content, cause):
    (sbm / file).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        evaluate(sbm, "--method", "depth")


@pytest.mark.parametrize(("method", "cause"), [("MOG3", "MOG2-depth"), ("ViBe-joined", "pybgs")])
def test_a_method_that_is_not_there_is_named(monkeypatch, method, cause):
    monkeypatch.setattr(bgslibrary, "is_installed", lambda: False)
    with pytest.raises(InputError, match=cause):
        evaluate("--method", method)
