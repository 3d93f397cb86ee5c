"""The frames of a recording, by number or in order."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from depthcount.ahead import map_ahead
from depthcount.errors import InputError
from depthcount.sources.recording.images import read_color, require_millimetres
from depthcount.sources.recording.layouts import list_frames
from depthcount.sources.source import Frame
from depthseg import Color, Depth


def has_color(folder: Path) -> bool:
    return bool(list_frames(folder).list_color())


class Recording:
    """`fps` spaces the frames of a recording that has no times of its own."""

    def __init__(self, folder: Path, fps: float = 30, *, color: bool = False) -> None:
        listing = list_frames(folder)
        self.depth_files = listing.depth_files
        times = listing.times or [number / fps for number in range(len(self))]
        self.offsets = [time - times[0] for time in times]
        self._read_depth = listing.read_depth
        self._color_files: Sequence[Path] = listing.list_color() if color else ()
        if color and not self._color_files:
            raise InputError(
                f"{folder} has no colour that is registered to its depth, and fusion needs it. "
                'Set segmentation.model to "depth", or record with `--model fusion`.'
            )
        if color and len(self._color_files) != len(self):
            raise InputError(
                f"{folder} has {len(self)} depth frames and {len(self._color_files)} colour "
                "frames. Give each depth frame a colour frame that is registered to it."
            )
        first = self._read_depth(self.depth_files[0])
        require_millimetres(self.depth_files[0], first)
        self.shape = first.shape

    def __len__(self) -> int:
        return len(self.depth_files)

    def frame(self, number: int) -> Frame:
        file = self.depth_files[number]
        depth = self._read_depth(file)
        self._check_size(file, depth)
        color = None
        if self._color_files:
            color = read_color(self._color_files[number])
            self._check_size(self._color_files[number], color)
        return Frame(depth, self.offsets[number], color)

    def frames(self) -> Iterator[Frame]:
        """Every frame, decoded a little ahead on other threads."""
        return map_ahead(self.frame, range(len(self)), threads=2)

    def _check_size(self, file: Path, image: Depth | Color) -> None:
        if image.shape[:2] != self.shape:
            raise InputError(
                f"{file} is {image.shape[1]}x{image.shape[0]}, but {self.depth_files[0].name} is "
                f"{self.shape[1]}x{self.shape[0]}. The frame size must not change: "
                "take that file out, or split the recording there."
            )
