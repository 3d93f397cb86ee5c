"""Draws results into a video file."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import cv2

from depthcount.ahead import consume_behind
from depthcount.config import Config
from depthcount.drawing.history import History
from depthcount.drawing.picture import draw_result
from depthcount.errors import InputError, RunError
from depthcount.pipeline import Result
from depthseg import Depth

_CODECS = {".mp4": "mp4v", ".mkv": "mp4v", ".avi": "MJPG"}  # those in OpenCV's own wheels


def write_video(file: Path, results: Iterable[tuple[Depth, Result]], config: Config) -> None:
    """One picture for each result, at `source.fps`. An interrupted video still plays."""
    with closing(_Video(file, config)) as video:
        consume_behind(lambda drawn: video.add(*drawn), results)
    video.verify()


class _Video:
    def __init__(self, file: Path, config: Config) -> None:
        # OpenCV would print about either fault, and not say which it was.
        if file.suffix.lower() not in _CODECS:
            raise InputError(f"Cannot write {file}: end its name with {', '.join(_CODECS)}.")
        try:
            str(file.absolute()).encode()
            file.write_bytes(b"")
        except UnicodeEncodeError as error:  # OpenCV would crash.
            raise InputError(f"Cannot write {file}: give it a path that is UTF-8.") from error
        except OSError as error:
            raise InputError(
                f"Cannot write {file}: {error.strerror}. Name a file in a writable folder."
            ) from error
        self._file = file.absolute()  # FFmpeg takes "12:30.mp4" for a protocol.
        self._config = config
        self._history = History()
        self._writer = cv2.VideoWriter()
        self._count = 0

    def add(self, depth: Depth, result: Result) -> None:
        self._history = self._history.after(result)
        picture = draw_result(depth, result, self._config, self._history)
        if self._count == 0:
            codec = cv2.VideoWriter.fourcc(*_CODECS[self._file.suffix.lower()])
            size = picture.shape[1], picture.shape[0]
            fps = float(f"{self._config.source.fps:.4g}")  # MPEG-4 has 16 bits for its time base.
            self._writer.open(str(self._file), cv2.CAP_FFMPEG, codec, fps, size)
        self._writer.write(picture)
        self._count += 1

    def close(self) -> None:
        self._writer.release()

    def verify(self) -> None:
        """After `close`. OpenCV's writer raises nothing, even on a full disk."""
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)
        written = cv2.VideoCapture(str(self._file), cv2.CAP_FFMPEG).get(cv2.CAP_PROP_FRAME_COUNT)
        if written < self._count:
            raise RunError(f"{self._file} was not written whole. Check the free space.")
