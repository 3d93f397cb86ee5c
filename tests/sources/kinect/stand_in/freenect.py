"""Stands in for the binding, in the capture process, to play what fakenect cannot.

In the folder $STAND_IN, `behaviour` says how to behave and `calls` logs what was called.
"""

import ctypes
import os
import sys
import time
from pathlib import Path

import numpy as np

RESOLUTION_MEDIUM, DEPTH_11BIT, DEPTH_REGISTERED, DEPTH_MM, VIDEO_RGB = 1, 0, 4, 5, 0

_folder = Path(os.environ["STAND_IN"])
_settings = {}


class Kill(Exception):  # noqa: N818
    pass


def _behaves(behaviour):
    return (_folder / "behaviour").read_text() == behaviour


def _call(name):
    """Logs the call, and says whether it succeeds."""
    with (_folder / "calls").open("a") as calls:
        calls.write(f"{os.getpid()} {name}\n")
    if _behaves(f"hang in {name}"):
        ctypes.PyDLL(None).sleep(600)  # Holding the GIL, as the binding does.
    if _behaves(f"crash in {name}"):
        os._exit(99)
    return not _behaves(f"fail {name}")


def init():
    (_folder / "modules").write_text(" ".join(sys.modules))
    return object() if _call("init") else None


def num_devices(context):
    return int(_call("num_devices"))


def open_device(context, index):
    return object() if _call("open_device") else None


def set_depth_mode(device, resolution, mode):
    _settings["reading"] = {DEPTH_11BIT: 759, DEPTH_MM: 2500, DEPTH_REGISTERED: 2400}[mode]
    return 0


def set_depth_callback(device, callback):
    _settings["callback"] = callback


def start_depth(device):
    return 0 if _call("start_depth") else -1


def set_video_mode(device, resolution, mode):
    return 0


def set_video_callback(device, callback):
    _settings["video_callback"] = callback


def start_video(device):
    _settings["filming"] = _call("start_video")
    return 0 if _settings["filming"] else -1


def stop_video(device):
    _call("stop_video")


def base_runloop(context, body):
    buffer = np.full((480, 640), _settings["reading"], np.uint16)
    number = 0
    while _call("process_events"):
        time.sleep(0.02)
        number += 1
        buffer[0, 0] = 0 if _behaves("freeze") else number % 2**16
        buffer[0, 1] = 700 + 50 * (buffer[0, 0] % 2)  # A change that shows in raw readings too.
        if _settings.get("filming") and not _behaves("no colour"):
            _settings["video_callback"](None, np.full((480, 640, 3), (200, 100, 0), np.uint8), 0)
        if not _behaves("no depth"):
            _settings["callback"](None, buffer, (number - 3) * 2_000_000 % 2**32)
        try:
            body(context)
        except Kill:
            return


def stop_depth(device):
    _call("stop_depth")


def close_device(device):
    _call("close_device")


def shutdown(context):
    _call("shutdown")
