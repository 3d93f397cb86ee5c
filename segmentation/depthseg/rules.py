"""The default model's rules. docs/papers.md gives the reasons.

Those for regions call those for pixels, so numba's cache needs them in one file.
"""

from typing import NamedTuple

import numpy as np
from numpy import float32 as f32
from numpy import int16 as i16
from numpy import uint8 as u8
from numpy import uint16 as u16
from numpy.typing import NDArray

from depthseg.arrays import Depth, Mask
from depthseg.bitmask import BORDER, Bits, Word
from depthseg.compiled import kernel
from depthseg.disparity import NEAREST, STEP, TIMES_MILLIMETRES, Disparity
from depthseg.drift import Columns
from depthseg.regions import Runs
from depthseg.scouts import TILE, Spans

Flags = NDArray[np.bool_]

TICK = 0.1  # seconds; the unit of `trust` and `doubt`
FULL_TRUST = u8(round(10 / TICK))  # also the time constant with which a background follows
SOME_TRUST = u8(round(0.6 / TICK))  # less, and a surface that gives way was only passing by
HOLE_RUN = u8(round(2.7 / TICK))

FINE = 2**30 / TIMES_MILLIMETRES  # units of length in a millimetre; 339 mm fit 16 bits
MARGIN_STEPS, MARGIN_LENGTH = i16(3.5 * STEP), u16(25 * FINE)
ANCHOR_SLACK = i16(2 * STEP)
GATHER = Word(0x0102040810204080)  # multiplies the lowest bits of eight bytes into the highest byte
NO_RESIDUAL = 30_000
PROBE = 1 / 160  # of the width; reaches past the clean-up's rounding of an outline
CLIFF = 2  # margins; the thin hem of a duvet, once learnt, leaves an edge of about one
SLIDE = 3  # margins; a step that is higher is the edge of something that has moved
SLEEPER = 1 / 50  # share of the picture; a duvet is flush with its bed, and bulges only in parts
SPECK = 1 / 1500  # share of the picture
FLICKER = 1 / 250  # share of the picture; dark and distant surfaces come and go in such patches

# What is counted for a region: its pixels, and how many of its runs' ends could be probed, lie over
# a constant hole, stand out from their surroundings, are flush where the background is not, belong
# to a run that bulges, and to one that lies on a steep slope.
AREA, ENDS, OVER_HOLE, STANDING_OUT, FLUSH, BULGING, SLID = range(7)

ZERO = f32(0)


class Layers(NamedTuple):
    """What each pixel remembers, free of drift."""

    back: Disparity  # the background; 0 is a constant hole
    former: Disparity  # the background before a farther reading or holes put it in doubt, or 0
    trust: NDArray[np.uint8]  # how long `former`, or else `back`, has been seen
    doubt: NDArray[np.uint8]  # how long it has been missed


@kernel
def _disparity(millimetres: u16, drift: f32) -> i16:
    """The rules call it in a loop of its own, so that theirs get twice the lanes of a float's."""
    exact = f32(TIMES_MILLIMETRES) / f32(max(millimetres, u16(NEAREST))) - drift
    return i16(np.int32(exact + f32(0.5)))


@kernel
def _high_half(one: u16, other: u16) -> u16:
    return u16(np.uint32(one) * np.uint32(other) >> np.uint32(16))


@kernel
def _gap(one: i16, other: i16, length: u16) -> i16:
    """The disparity that a length, in `FINE` units, makes between about these two."""
    product = max(_high_half(u16(2 * one), u16(2 * other)), u16(2))  # or LLVM goes to 32 bits
    return i16(min(_high_half(product, length), u16(32_767)))


@kernel
def _margin(disparity: i16) -> i16:
    return max(MARGIN_STEPS, _gap(disparity, disparity, MARGIN_LENGTH))


@kernel
def _differ(one: i16, other: i16, margin: i16) -> bool:
    return bool(i16(max(one, other) - min(one, other)) > margin)


@kernel
def sample_residuals(depth: Depth, layers: Layers, anchors: Disparity, spacing: int) -> Disparity:
    """Readings minus `anchors`, which hold a few evenly spread rows of the background.

    Anchors stop learning once trusted. Measured against a background that learns from it, the
    drift would wander off, and with it everything that is hidden behind a still person.
    """
    residuals, backs, trusts = np.empty_like(anchors), layers.back, layers.trust
    for sample in range(len(anchors)):
        even = (2 * sample + 1) * len(depth) // (2 * len(anchors))
        row = Word(min(even - even % spacing + spacing // 2, len(depth) - 1))  # read anyway
        for column in range(depth.shape[1]):
            anchor, back = anchors[sample, column], backs[row, column]
            strayed = _differ(back, anchor, ANCHOR_SLACK)
            loose = (trusts[row, column] < FULL_TRUST) | strayed
            anchors[sample, column] = back if loose else anchor
        for column in range(depth.shape[1]):
            reading, anchor = depth[row, column], anchors[sample, column]
            residual = i16(_disparity(reading, ZERO) - anchor)
            both = (reading != 0) & (anchor != 0)
            residuals[sample, column] = residual if both else i16(NO_RESIDUAL)
    return residuals


@kernel
def _is_foreground(reading: i16, back: i16, former: i16, reach: u16) -> bool:
    margin = _margin(reading)
    moved = _differ(reading, back, margin) & (i16(back - reading) < _gap(back, reading, reach))
    return bool(moved & _differ(reading, former, margin))


@kernel
def label(
    depth: Depth, layers: Layers, drift: Columns, reach: float, spans: Spans, bits: Bits
) -> None:
    """Foreground is nearer than the background, or recedes from it by up to `reach` mm."""
    columns, backs, formers = Word(depth.shape[1]), layers.back, layers.former
    readings, line = np.empty(columns, i16), np.zeros(64 * bits.shape[1], u8)
    far = np.full(columns, u16(reach * FINE))  # LLVM would widen a single number to 32 bits.
    eights, packed, fetched = line.view(Word), bits.view(np.uint8), 0
    # With nothing else to wait for, the processor fetches many cache lines at once.
    for span in range(len(spans)):
        row = spans[span, 0]
        for c in range(
            Word(spans[span, 1] * TILE), min(Word(spans[span, 2] * TILE), columns), Word(TILE)
        ):
            fetched += depth[row, c]
    line[-1] = fetched  # Nothing reads it, but without it LLVM would drop that loop.
    for span in range(len(spans)):
        row, start, stop = spans[span, 0], Word(spans[span, 1] * TILE), Word(spans[span, 2] * TILE)
        for c in range(start, min(stop, columns)):
            readings[c] = _disparity(depth[row, c], drift[c])
        for c in range(start, min(stop, columns)):
            found = _is_foreground(readings[c], backs[row, c], formers[row, c], far[c])
            line[c] = found & (depth[row, c] != 0)
        for byte in range(start // Word(8), stop // Word(8)):
            packed[Word(BORDER) + row, byte + Word(8)] = eights[byte] * GATHER >> Word(56)


@kernel
def learn(
    depth: Depth,
    mask: Mask,
    layers: Layers,
    drift: Columns,
    rows: tuple[int, int],
    seconds: float,
    dither: float,
) -> None:
    """Teach `seconds` of this frame to the rows (first, every).

    `dither`, in [0, 1), rounds up or down so that changes below one unit add up without bias.
    """
    passed, rounding, columns = f32(seconds / TICK), f32(dither), depth.shape[1]
    ticks, (backs, formers, trusts, doubts) = u8(passed + rounding), layers
    readings, followed = np.empty(columns, i16), np.empty(columns, i16)
    for index in range(rows[0], len(depth), rows[1]):
        row = Word(index)
        for c in range(columns):
            readings[c] = _disparity(depth[row, c], drift[c])
        for c in range(columns):
            trust, doubt = trusts[row, c], u8(doubts[row, c] + ticks)
            rate = passed / (passed + f32(doubt if formers[row, c] else trust) + f32(1))
            step = np.floor(rate * f32(i16(readings[c] - backs[row, c])) + rounding)
            followed[c] = backs[row, c] + np.int32(step)
        for c in range(columns):
            back, former, nudged = backs[row, c], formers[row, c], followed[c]
            trust, doubt = trusts[row, c], doubts[row, c]
            reading, seen = max(readings[c], i16(1)), depth[row, c] != 0
            margin = _margin(reading)
            clear, in_doubt = seen & (mask[row, c] == 0), former != 0

            matches = clear & ~_differ(reading, back, margin)
            returned = clear & in_doubt & ~matches & ~_differ(reading, former, margin)
            farther = seen & (i16(back - reading) > margin)
            confirmed = returned | (matches & ~in_doubt)
            # Or stray holes on a sleeper would add up over hours, and wear away the bed.
            calmed = confirmed | (seen & ~clear & ~in_doubt)
            doubt = u8(0) if calmed else u8(doubt + ticks) if matches | ~seen else doubt
            replaced = matches & in_doubt & (doubt >= trust)
            vanished = ~seen & (doubt >= min(u8(trust + SOME_TRUST), HOLE_RUN)) & (back != 0)

            set_aside = ~in_doubt & (farther | vanished) & (trust >= SOME_TRUST)
            new_back = nudged if matches else reading if farther else back
            backs[row, c] = former if returned else i16(0) if vanished else new_back
            formers[row, c] = back if set_aside else i16(0) if returned | replaced else former
            trusts[row, c] = min(u8(trust + ticks) if confirmed else trust, FULL_TRUST)
            doubts[row, c] = min(u8(0) if replaced else doubt, FULL_TRUST)


@kernel
def adopt(depth: Depth, runs: Runs, layers: Layers, drift: Columns, seconds: float) -> None:
    """Make the readings in `runs` background, as if seen for `seconds`."""
    backs, formers, trusts, doubts = layers
    trust = u8(min(seconds / TICK, float(FULL_TRUST)))
    for row, start, stop, _ in runs:
        for c in range(Word(start), Word(stop)):
            taken = depth[row, c] != 0
            reading = max(_disparity(depth[row, c], drift[c]), i16(1))
            backs[row, c] = reading if taken else backs[row, c]
            trusts[row, c] = trust if taken else trusts[row, c]
            formers[row, c] *= not taken
            doubts[row, c] *= not taken


@kernel
def judge_regions(
    runs: Runs,
    total: int,
    depth: Depth,
    back: Disparity,
    drift: Columns,
    scouted: Flags,
    spacing: int,
) -> tuple[Flags, Flags]:
    """Which regions are objects, and which are faults of the background."""
    tally, probe = np.zeros((total, 7), np.int32), max(round(PROBE * depth.shape[1]), 2)
    for run in range(len(runs)):
        row, region = np.uint32(runs[run, 0]), np.uint32(runs[run, 3])
        start, stop = runs[run, 1], runs[run, 2]
        tally[region, AREA] += stop - start
        if not scouted[row]:
            continue
        tally[region, BULGING] += 2 * _bulges(depth[row], start - probe, stop - 1 + probe)
        tally[region, SLID] += 2 * _has_slid(depth, back, drift, row, (start + stop) // 2, spacing)
        inset = min(1, (stop - start) // 2)
        for inner, outwards in ((start + inset, -probe), (stop - 1 - inset, probe)):
            outer, beyond = inner + outwards, inner + 2 * outwards
            if not 0 <= beyond < depth.shape[1] or depth[row, inner] == 0:
                continue
            tally[region, ENDS] += 1
            tally[region, OVER_HOLE] += back[row, inner] == 0
            if depth[row, outer] == 0:
                continue
            margin = _margin(_disparity(depth[row, inner], ZERO))
            rise = _rise(depth[row, inner], depth[row, outer], depth[row, beyond])
            if rise > margin:
                tally[region, STANDING_OUT] += 1
            elif rise > -margin and abs(back[row, outer] - back[row, inner]) > CLIFF * margin:
                tally[region, FLUSH] += 1
    return _verdicts(tally, depth.size)


@kernel
def _verdicts(tally: NDArray[np.int32], pixels: int) -> tuple[Flags, Flags]:
    area, ends, over_hole, standing_out, flush, bulging, slid = tally.T
    flat = bulging < np.where(area > SLEEPER * pixels, 0.1, 0.3) * ends
    ghost = (flush > 4 * standing_out) & (flush > 0.3 * ends) & flat
    flicker = (area < FLICKER * pixels) & (over_hole > 0.6 * ends)
    suspect = ghost | flicker | (slid > 0.6 * ends)
    return ~suspect & (area >= SPECK * pixels), suspect


@kernel
def _bulges(line: Depth, left: int, right: int) -> bool:
    """Whether its middle stands before a flat surface between its ends, as a duvet's does."""
    left, right = max(left, 0), min(right, len(line) - 1)
    middle = line[(left + right) // 2]
    flat = (_disparity(line[left], ZERO) + _disparity(line[right], ZERO)) / 2
    reading = _disparity(middle, ZERO)
    return bool(middle != 0 and reading - flat > _margin(reading))


@kernel
def _has_slid(
    depth: Depth, back: Disparity, drift: Columns, row: np.uint32, column: int, reach: int
) -> bool:
    """Whether a reading is that of the same surface close by. Seen nearly edge-on, one leaves
    the margin whenever the sensor's pattern trembles."""
    reading = _disparity(depth[row, column], drift[column])
    ahead, margin = reading - back[row, column], _margin(reading)
    if abs(ahead) > SLIDE * margin:
        return False
    for down, right in ((0, -reach), (0, reach), (-reach, 0), (reach, 0)):
        r, c = row + down, column + right
        beside = back[r, c] if 0 <= r < len(back) and 0 <= c < back.shape[1] else 0
        if beside and (beside - reading) * np.sign(ahead) > -margin / 2:
            return True
    return False


@kernel
def _rise(inner: u16, outer: u16, beyond: u16) -> i16:
    """How far `inner` stands before the surface next to it, which may slant."""
    level = _disparity(inner, ZERO) - _disparity(outer, ZERO)
    slanted = level - _disparity(outer, ZERO) + _disparity(beyond, ZERO)
    return slanted if beyond != 0 and abs(slanted) < abs(level) else level
