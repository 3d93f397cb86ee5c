"""Follows the sensor's drift, so that the margin need not cover it.

As a Kinect warms, it corrects itself in sudden jumps: a ramp from one side of the picture to the
other, rounded to vertical bands. The drift is therefore a number for each column.
"""

import numpy as np
from numpy.typing import NDArray

from depthseg.compiled import kernel
from depthseg.disparity import STEP, Disparity

Columns = NDArray[np.float32]

# Both gates stay below what a thin object adds (six steps), so that it never passes for drift.
RAMP_GATE = np.float32(4.5 * STEP)
BAND_GATE = np.float32(2.5 * STEP)
MAX_RAMP = 8.0 * STEP
MAX_BAND = 2.0 * STEP
NEIGHBOURS = 2  # columns to each side that share their evidence
RAMP_WEIGHT = 2.0  # readings; a hidden column falls back on the ramp


@kernel
def follow_drift(residuals: Disparity, drift: Columns) -> None:
    """Update `drift` from some rows of readings minus their background."""
    columns = len(drift)
    side = np.linspace(-1, 1, columns).astype(np.float32)
    sums, counts = _gather(residuals, drift, RAMP_GATE)
    drift += np.float32(_slope(sums, counts, side)) * side
    sums, counts = _gather(residuals, drift, BAND_GATE)
    sums += counts * drift
    slope = min(max(_slope(sums, counts, side), -MAX_RAMP), MAX_RAMP)
    sums, counts = _widen(sums - np.float32(slope) * counts * side), _widen(counts)
    for column in range(columns):
        band = sums[column] / (counts[column] + RAMP_WEIGHT)
        drift[column] = slope * side[column] + min(max(band, -MAX_BAND), MAX_BAND)


@kernel
def _gather(residuals: Disparity, drift: Columns, gate: np.float32) -> tuple[Columns, Columns]:
    sums, counts = np.zeros_like(drift), np.zeros_like(drift)
    for row in range(len(residuals)):
        for column in range(len(drift)):
            rest = np.float32(residuals[row, column]) - drift[column]
            weight = np.float32(abs(rest) < gate)
            sums[column] += weight * rest
            counts[column] += weight
    return sums, counts


@kernel
def _slope(sums: Columns, counts: Columns, side: Columns) -> float:
    return float(np.sum(sums * side) / (np.sum(counts * side * side) + 1))


@kernel
def _widen(values: Columns) -> Columns:
    wide = values.copy()
    for shift in range(1, NEIGHBOURS + 1):
        ahead, wide_ahead = values[shift:], wide[shift:]
        for column in range(len(ahead)):
            wide[column] += ahead[column]
        for column in range(len(ahead)):
            wide_ahead[column] += values[column]
    return wide
