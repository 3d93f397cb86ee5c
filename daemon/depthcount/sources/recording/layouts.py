"""Lists the frames of a folder, in whichever layout it has. Decodes nothing."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import isfinite
from pathlib import Path, PureWindowsPath

from depthcount.errors import InputError
from depthcount.sources.kinect.clock import SensorClock
from depthcount.sources.recording import images
from depthcount.sources.source import REGISTERED_FOCAL_LENGTH
from depthseg import Depth

TIMES_FILE = "times.txt"
TRUTH_FOLDERS = ("reference", "groundtruth")

_DEPTH_SUFFIXES = (".png", ".pgm")
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".ppm", ".bmp")
_DUMP_DEPTH_NAME = re.compile(r"d-(\d+\.\d+)-(\d+)\.pgm")
_DIGITS = re.compile(r"(\d+)")


@dataclass(frozen=True)
class Listing:
    depth_files: Sequence[Path]
    list_color: Callable[[], Sequence[Path]] = tuple  # called only when colour is wanted
    times: Sequence[float] | None = None
    read_depth: Callable[[Path], Depth] = images.read_depth
    focal_length: float | None = None


def list_frames(folder: Path) -> Listing:
    try:
        listing = _layout_of(folder)(folder)
    except OSError as error:
        raise InputError(
            f"Cannot open the recording {error.filename}: {error.strerror}. "
            "Give the path of a readable folder of depth frames."
        ) from error
    if not listing.depth_files:
        raise InputError(
            f"{folder} holds no depth frames. A recording is a folder of 16-bit PNGs "
            "(there or in depth/), a TUM RGB-D or SBM-RGBD folder, or a libfreenect dump."
        )
    return listing


def list_true_masks(folder: Path) -> list[Path]:
    suffixes = _PICTURE_SUFFIXES + _DEPTH_SUFFIXES
    return [file for name in TRUTH_FOLDERS for file in _images_in(folder / name, suffixes)]


def _layout_of(folder: Path) -> Callable[[Path], Listing]:
    names = {entry.name for entry in folder.iterdir()}
    if "INDEX.txt" in names and any(map(_DUMP_DEPTH_NAME.fullmatch, names)):
        return _list_dump
    if not (folder / "depth").is_dir():
        return _list_bare
    if "depth.txt" in names:
        return _list_tum
    return _list_sbm if "input" in names else _list_own


def _list_bare(folder: Path) -> Listing:
    files = _images_in(folder, _DEPTH_SUFFIXES)
    return Listing(files, times=_times_of(files, folder / TIMES_FILE))


def _list_own(folder: Path) -> Listing:
    files = _images_in(folder / "depth", _DEPTH_SUFFIXES)
    times = _times_of(files, folder / TIMES_FILE)
    return Listing(files, lambda: _colors_for(files, folder / "color"), times)


def _colors_for(depth_files: Sequence[Path], folder: Path) -> list[Path]:
    """Pictures to spare, from a trimmed or killed recording, are told apart by their names."""
    files = _images_in(folder, _PICTURE_SUFFIXES)
    stems = {file.stem for file in depth_files}
    namesakes = [file for file in files if file.stem in stems]
    return namesakes if len(namesakes) == len(depth_files) else files


def _list_sbm(folder: Path) -> Listing:
    return Listing(
        _images_in(folder / "depth", _DEPTH_SUFFIXES),
        lambda: _images_in(folder / "input", _PICTURE_SUFFIXES),
        focal_length=REGISTERED_FOCAL_LENGTH,
    )


def _list_tum(folder: Path) -> Listing:
    index = sorted(_read_index(folder / "depth.txt"))
    times = [time for time, _ in index]
    return Listing(
        [folder / name for _, name in index],
        lambda: _nearest_files(folder / "rgb.txt", times),
        times,
        images.read_tum_depth,
        REGISTERED_FOCAL_LENGTH,
    )


def _list_dump(folder: Path) -> Listing:
    """A dump's colour is not registered to its depth, so none is offered."""
    names = _read_text(folder / "INDEX.txt").split()
    frames = [match for match in map(_DUMP_DEPTH_NAME.fullmatch, names) if match]
    clock = SensorClock()
    return Listing(
        [folder / frame[0] for frame in frames],
        times=[clock.offset_of(int(frame[2]), float(frame[1])) for frame in frames],
        read_depth=images.read_dump_depth,
    )


def _images_in(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    files = [
        file
        for file in folder.glob("*")
        if file.name.lower().endswith(suffixes)
        and not file.name.startswith(".")
        and not file.is_dir()
    ]
    return sorted(files, key=_natural_order)


def _natural_order(file: Path) -> tuple[list[int | str], str]:
    parts = _DIGITS.split(file.name.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], file.name


def _times_of(files: Sequence[Path], index: Path) -> list[float] | None:
    """Looked up by name, so that frames can be deleted from a recording."""
    if not index.exists():
        return None
    by_name = {PureWindowsPath(name).name: time for time, name in _read_index(index)}  # / or \
    cure = "Correct it, or delete it to space the frames by source.fps."
    try:
        times = [by_name[file.name] for file in files]
    except KeyError as error:
        raise InputError(f"{index} has no time for {error.args[0]}. {cure}") from error
    for file, (earlier, later) in zip(files[1:], pairwise(times), strict=True):
        if later < earlier:
            raise InputError(f"{index} steps back in time at {file.name}. {cure}")
    return times


def _nearest_files(index: Path, times: Sequence[float]) -> list[Path]:
    entries = sorted(_read_index(index)) if index.exists() else []
    if not entries:
        return []
    midpoints = [(earlier + later) / 2 for (earlier, _), (later, _) in pairwise(entries)]
    return [index.parent / entries[bisect_left(midpoints, time)][1] for time in times]


def _read_index(index: Path) -> list[tuple[float, str]]:
    """Lines of `seconds file`, and comments after `#`: TUM's format, and ours."""
    entries = []
    for number, line in enumerate(_read_text(index).splitlines(), start=1):
        if not line.strip() or line.startswith("#"):
            continue
        try:
            entries.append(_parse_entry(line))
        except ValueError as error:
            raise InputError(
                f"{index}, line {number}, is not a time in seconds and a file name. "
                "Correct or delete that line."
            ) from error
    return entries


def _parse_entry(line: str) -> tuple[float, str]:
    seconds, name = line.strip().split(maxsplit=1)
    if not isfinite(float(seconds)):
        raise ValueError(seconds)
    return float(seconds), name


def _read_text(file: Path) -> str:
    return images.read_file(file).decode("utf-8-sig", errors="surrogateescape")
