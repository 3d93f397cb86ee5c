"""Small recordings in each layout. OpenCV writes them, so the reader meets foreign files."""

import cv2
import numpy as np


def flat(millimetres, shape=(6, 8)):
    return np.full(shape, millimetres, np.uint16)


def save(file, image):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(cv2.imencode(file.suffix.lower(), image)[1].tobytes())


def save_recording(folder, depths, settings=None):
    for number, depth in enumerate(depths):
        save(folder / "depth" / f"{number}.png", depth)
    if settings:
        (folder / "config.toml").write_text(settings, encoding="utf-8")
    return folder


def save_dump(folder, frames):
    """`frames` are seconds, ticks and 11-bit readings."""
    folder.mkdir(exist_ok=True)
    names = []
    for seconds, ticks, raw in frames:
        names.append(f"d-{seconds:.6f}-{ticks}.pgm")
        header = b"P5 %d %d 65535\n" % raw.shape[::-1]
        (folder / names[-1]).write_bytes(header + raw.astype("<u2").tobytes())
    (folder / "INDEX.txt").write_text("".join(f"{name}\n" for name in names))
    return folder
