import cv2
import numpy as np
import pytest

from depthcount.errors import InputError
from depthcount.sources.recording.reader import Recording
from support.layouts import flat, save, save_dump, save_recording

NOISE = np.random.default_rng(0).integers(0, 2**16, (48, 64), np.uint16)


def readings(recording):
    return [int(frame.depth[0, 0]) for frame in recording.frames()]


def blue(level):
    return np.full((6, 8, 3), (level, 0, 0), np.uint8)


def test_frames_come_in_natural_order_spaced_by_fps(tmp_path):
    recording = Recording(save_recording(tmp_path / "холл 門", map(flat, range(25))), fps=4)
    assert readings(recording) == list(range(25))
    assert [frame.offset for frame in recording.frames()] == [n / 4 for n in range(25)]


@pytest.mark.parametrize("name", ["a.png", "A.PNG", "a.pgm"])
def test_a_bare_folder_keeps_all_16_bits(tmp_path, name):
    save(tmp_path / name, NOISE)
    depth = Recording(tmp_path).frame(0).depth
    assert depth.dtype == np.uint16
    assert np.array_equal(depth, NOISE)


def test_stray_files_are_ignored(tmp_path):
    save_recording(tmp_path, [flat(1), flat(2)])
    for name in (".DS_Store", "._0.png", "Thumbs.db", "notes.txt", "INDEX.txt", "0.png~"):
        (tmp_path / name).write_text("stray")
        (tmp_path / "depth" / name).write_text("stray")
    (tmp_path / "depth/old.png").mkdir()
    assert readings(Recording(tmp_path)) == [1, 2]


def test_raw_readings_are_not_taken_for_millimetres(tmp_path):
    raw = flat(900)
    raw[:, -1] = 2047
    with pytest.raises(InputError, match=r"0\.png.*11-bit"):
        Recording(save_recording(tmp_path, [raw]))
    raw[0, 0] = 0
    assert readings(Recording(save_recording(tmp_path, [raw]))) == [0]


def test_colour_is_paired_in_order_as_bgr(tmp_path):
    save_recording(tmp_path, [flat(1), flat(2)])
    save(tmp_path / "color/c9.png", blue(10))
    save(tmp_path / "color/c10.png", blue(20))
    colours = [frame.color[0, 0].tolist() for frame in Recording(tmp_path, color=True).frames()]
    assert colours == [[10, 0, 0], [20, 0, 0]]


def test_colour_is_left_alone_unless_asked_for(tmp_path):
    save_recording(tmp_path, [flat(1), flat(2)])
    (tmp_path / "color").mkdir()
    (tmp_path / "color/0.png").write_text("not an image")
    assert [frame.color for frame in Recording(tmp_path).frames()] == [None, None]
    with pytest.raises(InputError, match="2 depth frames and 1 colour"):
        Recording(tmp_path, color=True)


def test_tum_has_its_own_units_and_times_and_the_nearest_colour(tmp_path):
    save(tmp_path / "depth/a.png", flat(5003))
    save(tmp_path / "depth/b.png", flat(65535))
    for level in (1, 2, 3):
        save(tmp_path / f"rgb/{level}.png", blue(level))
    (tmp_path / "depth.txt").write_text("# depth maps\n100.25 depth/a.png\n100.75 depth/b.png\n")
    (tmp_path / "rgb.txt").write_text("100.2 rgb/1.png\n100.5 rgb/2.png\n100.8 rgb/3.png\n")
    recording = Recording(tmp_path, color=True)
    assert readings(recording) == [1001, 13107]
    assert recording.offsets == [0, 0.5]
    assert [frame.color[0, 0, 0] for frame in recording.frames()] == [1, 3]


def test_sbm_takes_colour_from_input(tmp_path):
    save(tmp_path / "depth/d000000.png", flat(1500))
    save(tmp_path / "input/in000000.png", blue(7))
    save(tmp_path / "groundtruth/gt000000.png", blue(0))
    save(tmp_path / "ROI.bmp", blue(0))
    [frame] = Recording(tmp_path, color=True).frames()
    assert (frame.depth[0, 0], frame.color[0, 0, 0]) == (1500, 7)


def test_a_dump_is_little_endian_and_its_ticks_wrap(tmp_path):
    save_dump(tmp_path, [(9.0, 2**32 - 3_000_000, flat(759)), (9.2, 3_000_000, flat(2047))])
    recording = Recording(tmp_path)
    assert readings(recording) == [1000, 0]
    assert recording.offsets == pytest.approx([0, 0.1])


@pytest.mark.parametrize(("folder", "prefix"), [("depth", "depth\\"), ("depth", ""), ("", "")])
def test_times_are_found_however_their_files_are_spelt(tmp_path, folder, prefix):
    for name in ("a.png", "b.png"):
        save(tmp_path / folder / name, flat(1))
    (tmp_path / "times.txt").write_text(f"1\t{prefix}a.png\r\n3\t{prefix}b.png\r\n", "utf-8-sig")
    assert Recording(tmp_path).offsets == [0, 2]


def test_own_times_survive_the_deletion_of_frames(tmp_path):
    save_recording(tmp_path, map(flat, range(3)))
    (tmp_path / "times.txt").write_text("0 depth/0.png\n0.5 depth/1.png\n2.5 depth/2.png\n")
    (tmp_path / "depth/0.png").unlink()
    assert Recording(tmp_path).offsets == [0, 2]


@pytest.mark.parametrize(
    ("second_line", "cause"),
    [
        ("", "no time for 1.png"),
        ("0.5 depth/1.png", "steps back in time at 1.png"),
        ("nan depth/1.png", "line 2"),
        ("soon", "line 2"),
    ],
)
def test_bad_times_are_named(tmp_path, second_line, cause):
    save_recording(tmp_path, [flat(1), flat(2)])
    (tmp_path / "times.txt").write_text(f"1 depth/0.png\n{second_line}")
    with pytest.raises(InputError, match=f"times.txt.*{cause}"):
        Recording(tmp_path)


def png(image):
    return cv2.imencode(".png", image)[1].tobytes()


def with_a_flipped_bit(content):
    return content[:3000] + bytes([content[3000] ^ 1]) + content[3001:]


BAD_FRAMES = {
    "empty": (b"", "corrupt"),
    "cut": (png(NOISE)[:3000], "corrupt"),
    "flipped": (with_a_flipped_bit(png(NOISE)), "corrupt"),
    "8-bit": (png(NOISE.astype(np.uint8)), "8-bit"),
    "colour": (png(blue(1)), "colour"),
    "16-bit colour": (png(np.dstack([NOISE] * 3)), "colour"),
    "resized": (png(flat(1)), "8x6, but 0.png is 64x48"),
}


@pytest.mark.parametrize("fault", BAD_FRAMES)
def test_a_bad_frame_is_named_quietly_after_the_good_ones(tmp_path, capfd, fault):
    content, cause = BAD_FRAMES[fault]
    save_recording(tmp_path, [NOISE] * 3)
    (tmp_path / "depth/1.png").write_bytes(content)
    frames = Recording(tmp_path).frames()
    assert next(frames).offset == 0
    with pytest.raises(InputError, match=f"1.png is .*{cause}"):
        next(frames)
    assert capfd.readouterr() == ("", "")


def test_a_missing_or_cut_dump_frame_is_named(tmp_path):
    recording = Recording(save_dump(tmp_path, [(n, n, flat(700)) for n in range(3)]))
    recording.depth_files[1].unlink()
    recording.depth_files[2].write_bytes(b"P5 8 6 65535\n123")
    with pytest.raises(InputError, match=r"-1\.pgm: No such file"):
        recording.frame(1)
    with pytest.raises(InputError, match=r"-2\.pgm is corrupt"):
        recording.frame(2)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("nowhere", "No such file"), ("notes.txt", "Not a directory"), (".", "no depth frames")],
)
def test_what_is_no_recording_is_named(tmp_path, name, cause):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(InputError, match=cause) as caught:
        Recording(tmp_path / name)
    assert str(tmp_path / name) in str(caught.value)


def test_real_frames_decode_as_opencv_decodes_them(real_data):
    recording = Recording(real_data / "lab-queue", color=True)
    frame = recording.frame(40)
    expected = cv2.imread(str(recording.depth_files[40]), cv2.IMREAD_UNCHANGED)
    assert np.array_equal(frame.depth, expected)
    assert frame.color.shape == (480, 640, 3)


def test_a_real_dump_keeps_its_gaps(real_data):
    recording = Recording(real_data / "kinect-dump")
    assert len(recording) == 98
    assert recording.offsets[-1] == pytest.approx(3.704, abs=0.001)
