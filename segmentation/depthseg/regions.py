"""Connected regions of a mask, as runs of pixels along rows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from depthseg.arrays import MAX_SIDE, Mask
from depthseg.bitmask import BORDER, NONE, ONE, Bits, Word, set_bits
from depthseg.compiled import kernel

Runs = NDArray[np.int32]

ROW = 2 * MAX_SIDE  # so that a row and a column compare as one number


class Regions(NamedTuple):
    """Each run is (row, first column, column past the last, region), in reading order."""

    runs: Runs
    total: int

    def only(self, chosen: NDArray[np.bool_]) -> "Regions":
        return Regions(*_select(self.runs, chosen))


def find_regions(bits: Bits) -> Regions:
    """Pixels that touch, at a corner too, share a region."""
    return Regions(*_label(bits))


@kernel
def paint(runs: Runs, rows: int, columns: int) -> Mask:
    mask = np.zeros((rows, columns), np.uint8)
    for run in range(len(runs)):
        row = Word(runs[run, 0])
        for column in range(Word(runs[run, 1]), Word(runs[run, 2])):
            mask[row, column] = 255
    return mask


@kernel
def overlap(ones: Runs, others: Runs) -> Runs:
    """The parts of `ones` that `others` cover too."""
    shared, count = np.empty((len(ones) + len(others), 4), np.int32), 0
    one = other = 0
    while one < len(ones) and other < len(others):
        row, start, stop = ones[one, 0], max(ones[one, 1], others[other, 1]), ones[one, 2]
        shared[count, 0], shared[count, 1] = row, start
        shared[count, 2], shared[count, 3] = min(stop, others[other, 2]), ones[one, 3]
        count += (row == others[other, 0]) & (start < shared[count, 2])
        ends_first = row * ROW + stop < others[other, 0] * ROW + others[other, 2]
        one, other = one + ends_first, other + (not ends_first)
    return shared[:count]


@kernel
def sample_runs(
    runs: Runs, bits: Bits, stride: int, scouted: NDArray[np.bool_], columns: int
) -> NDArray[np.bool_]:
    """For the middle pixel of each square of `stride` pixels, whether it is in both."""
    middle, late = stride // 2, stride - 1 - stride // 2
    sampled = np.zeros(((len(scouted) + late) // stride, (columns + late) // stride), np.bool_)
    step = np.uint32(stride)
    for run in range(len(runs)):
        row = np.uint32(runs[run, 0])
        if not scouted[row]:
            continue
        line, start, stop = row // step, runs[run, 1] + late, runs[run, 2] + late
        for point in range(np.uint32(start) // step, np.uint32(stop) // step):
            column = Word(point * stride + middle)
            word = bits[Word(BORDER) + row, ONE + column // Word(64)]
            sampled[line, point] = (word >> (column % Word(64))) & ONE
    return sampled


@kernel
def _select(runs: Runs, chosen: NDArray[np.bool_]) -> tuple[Runs, int]:
    numbers = np.cumsum(chosen) - 1
    kept, count = np.empty_like(runs), 0
    for run in range(len(runs)):
        for field in range(3):
            kept[Word(count), field] = runs[run, field]
        kept[Word(count), 3] = numbers[Word(runs[run, 3])]
        count += chosen[Word(runs[run, 3])]
    return kept[:count], int(chosen.sum())


@kernel
def _find_runs(bits: Bits) -> Runs:
    stride, words = bits.shape[1], bits[BORDER:-BORDER].ravel()
    changes, ends = np.empty(len(words) - 1, Word), 0  # pixels that differ from their left
    for i in range(len(changes)):
        changes[i] = words[i + 1] ^ ((words[i + 1] << ONE) | (words[i] >> Word(63)))
        ends += set_bits(changes[i])
    # Listing the words first spares a branch for each, which could not be predicted.
    busy, count = np.empty(len(words), np.uint32), 0
    for i in range(len(changes)):
        busy[Word(count)] = i
        count += changes[i] != 0
    runs, end = np.empty((ends // 2, 4), np.int32), Word(0)
    for i in busy[:count]:
        row, word, left = i // np.uint32(stride), i % np.uint32(stride), changes[i]
        while left:
            runs[end >> ONE, 0] = row
            runs[end >> ONE, ONE + (end & ONE)] = 64 * word + set_bits(~left & (left - ONE))
            left &= left - ONE
            end += ONE
    return runs


@kernel
def _root(parents: NDArray[Word], run: Word) -> Word:
    while parents[run] != run:
        parents[run] = parents[parents[run]]
        run = parents[run]
    return run


@kernel
def _label(bits: Bits) -> tuple[Runs, int]:
    runs = _find_runs(bits)
    parents, first_above = np.empty(len(runs), Word), NONE
    for index in range(len(runs)):
        run = Word(index)
        row, start, stop = runs[run, 0], runs[run, 1], runs[run, 2]
        while runs[first_above, 0] * ROW + runs[first_above, 2] < (row - 1) * ROW + start:
            first_above += ONE
        above = first_above
        parents[run] = own = run
        while (runs[above, 0] < row) & (runs[above, 1] <= stop):
            other = _root(parents, above)
            own, joined = (own, other) if own < other else (other, own)
            parents[joined] = own
            above += ONE
    total = 0
    for index in range(len(runs)):  # A parent comes before its children.
        runs[index, 3] = total
        runs[index, 3] = runs[parents[index], 3]
        total += parents[index] == Word(index)
    return runs, total
