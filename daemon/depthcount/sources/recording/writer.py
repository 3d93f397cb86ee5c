"""Writes a recording that is whole after every frame, however the writing ends."""

from pathlib import Path

import cv2
import numpy as np

from depthcount.config.file import SETTINGS_FILE
from depthcount.errors import InputError, RunError
from depthcount.sources.recording.layouts import TIMES_FILE
from depthcount.sources.source import Frame


class RecordingWriter:
    """Leaves the folder empty until the first frame, so a failed attempt can be repeated."""

    def __init__(
        self, folder: Path, fps: float, focal_length: float, *, color: bool = False
    ) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            taken = any(folder.iterdir())
        except OSError as error:
            raise InputError(
                f"Cannot record into {folder}: {error.strerror}. Name a new, writable folder."
            ) from error
        if taken:
            raise InputError(f"{folder} is not empty, and nothing is overwritten. Name a new one.")
        self.count = 0
        self._folder = folder
        self._settings = f"[source]\nfps = {fps!r}\nfocal_length = {focal_length!r}\n"
        self._settings += '\n[segmentation]\nmodel = "fusion"\n' * color
        self._with_color = color

    def add(self, frame: Frame) -> None:
        try:
            self._write(frame)
        except OSError as error:
            raise RunError(
                f"Cannot write to {self._folder}: {error.strerror}. {self.count} frames are kept. "
                "Check the folder's permissions and the free space."
            ) from error
        self.count += 1

    def _write(self, frame: Frame) -> None:
        if self.count == 0:
            (self._folder / "depth").mkdir()  # Fails if another recorder came first.
            (self._folder / SETTINGS_FILE).write_text(self._settings)
        if self._with_color:
            self._write_color(frame)
        # Readers skip the hidden file, and a frame gets its name only once it has its time.
        name = f"depth/{self.count:06}.png"
        unfinished = self._folder / "depth" / ".unfinished"
        unfinished.write_bytes(cv2.imencode(".png", frame.depth)[1].data)
        with (self._folder / TIMES_FILE).open("a") as times:
            times.write(f"{float(frame.offset)!r} {name}\n")
        unfinished.rename(self._folder / name)

    def _write_color(self, frame: Frame) -> None:
        """A picture that never came is black, which also leaves its frame to depth alone."""
        color = np.zeros_like(frame.depth, np.uint8) if frame.color is None else frame.color
        (self._folder / "color").mkdir(exist_ok=True)
        (self._folder / f"color/{self.count:06}.png").write_bytes(
            cv2.imencode(".png", color)[1].data
        )
