"""Wakes a thread that waits in `select`."""

import os
import weakref
from contextlib import suppress


class Bell:
    """Readable from a `ring` until the next `silence`. Neither of them waits."""

    def __init__(self) -> None:
        self._heard, self._rung = os.pipe()
        for end in (self._heard, self._rung):
            os.set_blocking(end, False)
            weakref.finalize(self, os.close, end).atexit = False  # A thread may outlive the exit.

    def fileno(self) -> int:
        return self._heard

    def ring(self) -> None:
        with suppress(BlockingIOError):
            os.write(self._rung, b".")

    def silence(self) -> None:
        with suppress(BlockingIOError):
            os.read(self._heard, 65536)
