"""Keeps Python's own housekeeping from costing frames."""

import gc
import sys

SWITCH_INTERVAL = 0.0003  # s


def defer_collections() -> None:
    """Until `favour_the_loop`. Imports make many objects, and next to no garbage."""
    gc.disable()


def favour_the_loop() -> None:
    """Once the imports are done.

    The loop gives up Python's lock dozens of times a frame. Beside a busy page or a flood of
    requests, it would wait 5 ms each time to get it back.
    """
    sys.setswitchinterval(SWITCH_INTERVAL)
    gc.freeze()
    gc.enable()


def set_kernels_aside() -> None:
    """A full collection would walk numba's 100,000 objects, and stop every thread meanwhile."""
    gc.collect()
    gc.freeze()
