"""Lets one depthcount at a time use the Kinect, whichever users run them."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager

from depthcount.sources.kinect.usb import nodes_folder


@contextmanager
def claim() -> Iterator[bool]:
    """Gives False if another has the claim. The kernel ends it, should its process die.

    The lock is on USB's folder, which outlasts an unplug and shows inside the service's sandbox.
    """
    try:
        folder = os.open(nodes_folder(), os.O_RDONLY)
    except OSError:  # Without USB there is nothing to fight for.
        yield True
        return
    try:
        yield _lock(folder)
    finally:
        os.close(folder)


def _lock(folder: int) -> bool:
    try:
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
