"""The table in docs/mounting.md follows from the camera model. Run this file to print it."""

from pathlib import Path

import numpy as np

from depthcount.config import Config
from depthcount.counting.camera import Lens, Pose
from depthcount.counting.coverage import HEAD, in_range, shows
from depthcount.counting.grid import Grid, Space

HEIGHTS, PITCHES = (2.0, 2.2, 2.5, 3.0, 3.5, 4.0), (15, 20, 30, 45, 60, 90)
STEP = 0.02  # m
PLACES = np.mgrid[-3:3:STEP, -2:5:STEP].reshape(2, -1).T


def cell(height, pitch):
    space = Space(Grid(Lens(640, 480, Config().focal_length)), Pose(height, pitch))
    covered = PLACES[shows(space, PLACES, (HEAD,)) & in_range(space, PLACES)]
    area = len(covered) * STEP**2
    if area < 0.1:
        return "none"
    across, ahead = covered.T
    return f"**{area:.1f}**: {ahead.min():.1f} to {ahead.max():.1f}, {np.ptp(across):.1f} wide"


def table():
    rows = [["height", *(f"{pitch}°" for pitch in PITCHES)], ["---"] * (1 + len(PITCHES))]
    rows += [[f"{height} m", *(cell(height, pitch) for pitch in PITCHES)] for height in HEIGHTS]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def test_the_page_has_the_current_table():
    assert table() in (Path(__file__).parents[1] / "docs/mounting.md").read_text("utf-8")


if __name__ == "__main__":
    print(table(), end="")
