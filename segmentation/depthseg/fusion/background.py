"""The colour background: a mean for each pixel, and how much the pixel strays from it.

Means are kept at the exposure at which they began, so that one gain for the whole picture also
carries along whatever is hidden behind a still person.
"""

from typing import NamedTuple

import numpy as np
from numpy import float32 as f32
from numpy.typing import NDArray

from depthseg.arrays import Color, Depth, Mask
from depthseg.compiled import kernel

Planes = NDArray[np.int16]  # blue, green, red and unrest, in 64ths of a level
Gains = NDArray[np.float32]

UNIT = f32(64)
UNREST, UNKNOWN = 3, -1
# Levels summed over the channels, as are distances. Something that merely passes adds little.
FIRST_UNREST, UNREST_RISE, MOST_UNREST = f32(10), f32(12), f32(400)

# How a pixel has changed. Each is stronger evidence of an object than the one before.
SAME, SHADED, RECOLORED, BLACKENED = 0, 1, 2, 3
LEAST_CHANGE, LEAST_CONTRAST = f32(6), f32(0.04)
SHADOW_TINT = f32(0.12)  # a shadow is lit by other lamps, so its hue differs a little
DEEPEST_SHADOW = f32(0.35)

# What covers a pixel, and the time constants in seconds with which it then learns.
CLEAR, LOOSE, HELD = 0, 1, 2
CLEAR_SECONDS, LOOSE_SECONDS = 1.5, 60.0
BAND = 8  # rows that share one row of a cover

SAMPLES = 24  # each way


class Light(NamedTuple):
    brightness: float  # the level that the brightest tenth of the picture reaches
    gains: Gains
    upset: float  # the share of the background that the gains do not explain


@kernel
def _expected(plane: np.int16, gain: f32) -> f32:
    return min(f32(plane) * (gain / UNIT), f32(255))


@kernel
def measure_light(color: Color, planes: Planes, depth: Depth, mask: Mask, gains: Gains) -> Light:
    """From a few pixels that depth knows to be background. Too few leave `gains` as they are."""
    levels = np.empty(SAMPLES**2, f32)
    seen, known = np.empty((3, SAMPLES**2), f32), np.empty((4, SAMPLES**2), f32)
    count = 0
    for sample in range(SAMPLES**2):
        row = (2 * (sample // SAMPLES) + 1) * depth.shape[0] // (2 * SAMPLES)
        column = (2 * (sample % SAMPLES) + 1) * depth.shape[1] // (2 * SAMPLES)
        level = max(color[row, column, 0], color[row, column, 1], color[row, column, 2])
        levels[sample] = level
        usable = depth[row, column] != 0 and mask[row, column] == 0 and level < 250
        if usable and planes[UNREST, row, column] != UNKNOWN:
            for channel in range(3):
                seen[channel, count] = color[row, column, channel]
            for plane in range(4):
                known[plane, count] = planes[plane, row, column] / UNIT
            count += 1
    brightness = float(np.partition(levels, 9 * SAMPLES**2 // 10)[9 * SAMPLES**2 // 10])
    if count < SAMPLES:
        return Light(brightness, gains, 0.0)
    gains, excess = gains.copy(), -2 * known[UNREST, :count] - LEAST_CHANGE
    for channel in range(3):
        now, before = seen[channel, :count], known[channel, :count]
        gains[channel] = np.partition((now + f32(1)) / (before + f32(1)), count // 2)[count // 2]
        excess += np.abs(now - gains[channel] * before) - LEAST_CONTRAST * now
    return Light(brightness, gains, float(np.mean(excess > 0)))


@kernel
def compare(color: Color, planes: Planes, gains: Gains, distances: Mask, changes: Mask) -> None:
    """How far each pixel is from its background, and in what way. The outputs have a border."""
    rows, columns, _ = color.shape
    border = (len(distances) - rows) // 2
    blue_gain, green_gain, red_gain = gains[0], gains[1], gains[2]
    for row in range(rows):
        line = color[row].reshape(-1)
        blues, greens, reds = planes[0, row], planes[1, row], planes[2, row]
        unrests = planes[UNREST, row]
        far, changed = distances[row + border, border:], changes[row + border, border:]
        for x in range(columns):
            b, g, r = f32(line[3 * x]), f32(line[3 * x + 1]), f32(line[3 * x + 2])
            b0, g0 = _expected(blues[x], blue_gain), _expected(greens[x], green_gain)
            r0, noise = _expected(reds[x], red_gain), f32(unrests[x]) * (f32(2) / UNIT)
            now, before = b + g + r, b0 + g0 + r0
            distance = max(abs(b - b0) + abs(g - g0) + abs(r - r0) - noise, f32(0))
            distance = distance if noise >= 0 else f32(0)
            # Scaled by `before`, to spare a division.
            tint = abs(b * before - b0 * now) + abs(g * before - g0 * now)
            tint += abs(r * before - r0 * now)
            recolored = tint > before * (noise + SHADOW_TINT * now)
            blackened = (now < DEEPEST_SHADOW * before) | (recolored & (now < before))
            kind = f32(RECOLORED) if recolored | (now > before) else f32(SHADED)
            kind = f32(BLACKENED) if blackened else kind
            is_same = distance < LEAST_CHANGE + LEAST_CONTRAST * before
            far[x] = np.int32(min(distance, f32(255)))
            changed[x] = np.int32(f32(SAME) if is_same else kind)


@kernel
def learn(
    color: Color, planes: Planes, gains: Gains, cover: Mask, rows: tuple[int, int], seconds: float
) -> None:
    """Teach `seconds` of this frame to the rows (first, every)."""
    fast, slow = f32(seconds / (seconds + CLEAR_SECONDS)), f32(seconds / (seconds + LOOSE_SECONDS))
    columns = color.shape[1]
    rates, strays = np.empty(columns, f32), np.empty(columns, f32)
    for row in range(rows[0], len(color), rows[1]):
        line, covers, unrests = color[row].reshape(-1), cover[row // BAND], planes[UNREST, row]
        for x in range(columns):
            if_clear = f32(1) if unrests[x] == UNKNOWN else fast
            rates[x] = if_clear if covers[x] == CLEAR else slow if covers[x] == LOOSE else f32(0)
            strays[x] = 0
        for channel in range(3):
            _follow(line[channel:], gains[channel], rates, planes[channel, row], strays)
        for x in range(columns):
            unrest, rate = f32(unrests[x]), rates[x]
            followed = np.rint(unrest + rate * min(strays[x] * UNIT - unrest, UNREST_RISE * UNIT))
            first = FIRST_UNREST * UNIT if rate == 1 else unrest
            unrests[x] = np.int32(first if unrest < 0 else min(followed, MOST_UNREST * UNIT))


@kernel
def _follow(line: Mask, gain: f32, rates: Gains, means: Planes, strays: Gains) -> None:
    scale = UNIT / gain
    for x in range(len(means)):
        level, mean = f32(line[3 * x]), f32(means[x])
        strays[x] += abs(level - _expected(means[x], gain))
        means[x] = np.int32(np.rint(mean + rates[x] * (level * scale - mean)))
