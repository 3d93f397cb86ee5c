"""The colour background: a mean for each pixel, and how much the pixel strays from it.

Means are kept at the exposure at which they began, so that one gain for the whole picture also
carries along whatever is hidden behind a still person.
"""

from typing import NamedTuple

import numpy as np
from numpy import float32 as f32
from numpy import uint16 as u16
from numpy import uint64 as u64
from numpy.typing import NDArray

from depthseg.arrays import Color, Depth, Mask
from depthseg.compiled import kernel
from depthseg.fusion.boxes import BAND, SCOUT, Boxes

Planes = NDArray[np.int16]  # blue, green, red and unrest, in 64ths of a level
Levels = tuple[np.uint16, np.uint16, np.uint16]
Gains = NDArray[np.float32]

UNIT = f32(64)
UNREST, UNKNOWN = 3, -1
# Levels summed over the channels, as are distances. Something that merely passes adds little.
FIRST_UNREST, UNREST_RISE, MOST_UNREST = f32(10), f32(12), f32(400)

# How a pixel has changed. Each is stronger evidence of an object than the one before.
SAME, SHADED, RECOLORED, BLACKENED = 0, 1, 2, 3
LEAST_CHANGE = u16(8)
# Shares of the brightness, as halvings. Other lamps light a shadow, so its hue differs a little.
LEAST_CONTRAST, SHADOW_TINT = u16(5), u16(3)
DEEPEST_SHADOW = u16(3)  # times darker

# What covers a pixel, and the time constants in seconds with which it then learns.
CLEAR, LOOSE, HELD = 0, 1, 2
CLEAR_SECONDS, LOOSE_SECONDS = 1.5, 60.0
FASTEST = 0.625  # rate; at a low frame rate, one noisy picture must not become the mean

SAMPLES = 16  # each way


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
        row -= row % SCOUT  # These are read anyway.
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
        excess += np.abs(now - gains[channel] * before) - now / f32(1 << LEAST_CONTRAST)
    return Light(brightness, gains, float(np.mean(excess > 0)))


@kernel
def compare(
    color: Color, planes: Planes, gains: Gains, boxes: Boxes, border: int, out: tuple[Mask, Mask]
) -> None:
    """How far each pixel is from its background, and in what way, into pictures with a border."""
    (distances, changes), lines = out, color.reshape(len(color), -1)
    blue, green, red = (gains * (65536 / UNIT)).astype(np.uint16)
    for top, bottom, left, right in boxes:
        for row in range(u64(top), u64(bottom)):
            for x in range(u64(left), u64(right)):
                at = u64(3) * x
                now = (
                    u16(lines[row, at]),
                    u16(lines[row, at + u64(1)]),
                    u16(lines[row, at + u64(2)]),
                )
                before = (
                    _exposed(planes[0, row, x], blue),
                    _exposed(planes[1, row, x], green),
                    _exposed(planes[2, row, x], red),
                )
                place = row + u64(border), x + u64(border)
                distances[place], changes[place] = _difference(now, before, planes[UNREST, row, x])


@kernel
def _exposed(mean: np.int16, scale: np.uint16) -> np.uint16:
    return min(u16((np.uint32(u16(mean)) * np.uint32(scale)) >> np.uint32(16)), u16(255))


@kernel
def _gap(one: np.uint16, other: np.uint16) -> np.uint16:
    return u16(max(one, other) - min(one, other))


@kernel
def _difference(now: Levels, before: Levels, unrest: np.int16) -> tuple[np.uint16, np.uint16]:
    """Every step is cast to 16 bits, which doubles the pixels that an instruction takes."""
    (b, g, r), (b0, g0, r0) = now, before
    total, total0 = u16(b + g + r), u16(b0 + g0 + r0)
    noise = u16(u16(unrest) >> u16(5))  # Twice the unrest; UNKNOWN beats any distance.
    distance = u16(_gap(b, b0) + _gap(g, g0) + _gap(r, r0))
    distance = u16(max(distance, noise) - noise)
    # Each colour is scaled by the other's brightness, to spare a division.
    grey, grey0 = u16(total >> u16(2)), u16(total0 >> u16(2))
    tint = u16(_gap(u16(b * grey0), u16(b0 * grey)) >> u16(2))
    tint = u16(tint + (_gap(u16(g * grey0), u16(g0 * grey)) >> u16(2)))
    tint = u16(tint + (_gap(u16(r * grey0), u16(r0 * grey)) >> u16(2)))
    recolored = tint > u16(grey0 * u16(u16(noise + (total >> SHADOW_TINT)) >> u16(2)))
    blackened = (u16(total * DEEPEST_SHADOW) < total0) | (recolored & (total < total0))
    kind = u16(RECOLORED) if recolored | (total > total0) else u16(SHADED)
    kind = u16(BLACKENED) if blackened else kind
    has_changed = distance >= u16(LEAST_CHANGE + (total0 >> LEAST_CONTRAST))
    return min(distance, u16(255)), kind if has_changed else u16(SAME)


@kernel
def learn(
    color: Color, planes: Planes, gains: Gains, cover: Mask, rows: tuple[int, int], seconds: float
) -> None:
    """Teach `seconds` of this frame to the rows (first, every)."""
    fast = f32(min(seconds / (seconds + CLEAR_SECONDS), FASTEST))
    slow = f32(seconds / (seconds + LOOSE_SECONDS))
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
