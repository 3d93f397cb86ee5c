"""Connected regions of a mask, as runs of pixels along rows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from depthseg.arrays import Mask
from depthseg.bitmask import BORDER, ONE, Bits, Word
from depthseg.compiled import kernel

Runs = NDArray[np.int32]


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
        mask[runs[run, 0], runs[run, 1] : runs[run, 2]] = 255
    return mask


@kernel
def sample_runs(runs: Runs, bits: Bits, stride: int, rows: int, columns: int) -> NDArray[np.bool_]:
    """For the middle pixel of each square of `stride` pixels, whether it is in both."""
    middle, late = stride // 2, stride - 1 - stride // 2
    sampled = np.zeros(((rows + late) // stride, (columns + late) // stride), np.bool_)
    for run in range(len(runs)):
        row, start, stop = runs[run, 0], runs[run, 1], runs[run, 2]
        if row % stride != middle:
            continue
        line, words = sampled[row // stride], bits[BORDER + row, 1:]
        for point in range(Word((start + late) // stride), Word((stop + late) // stride)):
            column = point * Word(stride) + Word(middle)
            line[point] = (words[column // Word(64)] >> (column % Word(64))) & ONE
    return sampled


@kernel
def _select(runs: Runs, chosen: NDArray[np.bool_]) -> tuple[Runs, int]:
    numbers = np.cumsum(chosen) - 1
    kept, count = np.empty_like(runs), 0
    for run in range(len(runs)):
        for field in range(3):
            kept[count, field] = runs[run, field]
        kept[count, 3] = numbers[runs[run, 3]]
        count += chosen[runs[run, 3]]
    return kept[:count], int(chosen.sum())


@kernel
def _set_bits(word: Word) -> int:
    count = 0
    while word:  # LLVM turns this loop into one instruction.
        word &= word - ONE
        count += 1
    return count


@kernel
def _changes(bits: Bits, row: int, word: int) -> Word:
    """The pixels that differ from their left neighbour."""
    return Word(bits[row, word] ^ ((bits[row, word] << ONE) | (bits[row, word - 1] >> Word(63))))


@kernel
def _find_runs(bits: Bits) -> Runs:
    ends = 0
    for row in range(BORDER, len(bits) - BORDER):
        for word in range(1, bits.shape[1]):
            ends += _set_bits(_changes(bits, row, word))
    runs = np.empty((ends // 2, 4), np.int32)
    end = 0
    for row in range(BORDER, len(bits) - BORDER):
        for word in range(1, bits.shape[1]):
            changes = _changes(bits, row, word)
            while changes:
                runs[end // 2, 0] = row - BORDER
                runs[end // 2, 1 + end % 2] = 64 * (word - 1) + _set_bits(
                    ~changes & (changes - ONE)
                )
                changes &= changes - ONE
                end += 1
    return runs


@kernel
def _root(parents: NDArray[np.int64], run: int) -> int:
    while parents[run] != run:
        parents[run] = parents[parents[run]]
        run = parents[run]
    return run


@kernel
def _label(bits: Bits) -> tuple[Runs, int]:
    runs = _find_runs(bits)
    parents = np.arange(len(runs))
    first_above = 0
    for run in range(len(runs)):
        row, start, stop = runs[run, 0], runs[run, 1], runs[run, 2]
        while (runs[first_above, 0], runs[first_above, 2]) < (row - 1, start):
            first_above += 1
        above = first_above
        while runs[above, 0] < row and runs[above, 1] <= stop:
            one, other = _root(parents, above), _root(parents, run)
            parents[max(one, other)] = min(one, other)
            above += 1
    total = 0
    for run in range(len(runs)):
        root = _root(parents, run)
        runs[run, 3] = total if root == run else runs[root, 3]
        total += root == run
    return runs, total
