"""The parts of a picture that are worth a look. Colour is compared nowhere else."""

import numpy as np
from numpy.typing import NDArray

from depthseg.arrays import Mask
from depthseg.bitmask import BORDER, Bits, Word
from depthseg.compiled import kernel
from depthseg.regions import Runs
from depthseg.rules import GATHER

Boxes = NDArray[np.int64]  # top, bottom, left and right; none is taller than a band

BAND, TILE = 8, 32  # rows and columns; a tile's row fills whole vectors
SCOUT = 16  # rows from one scouting row to the next
LOWEST = Word(0x0101010101010101)  # bit of each byte


def scouting_rows(rows: int, columns: int) -> Boxes:
    """Rows across the whole picture, which find what is new."""
    tops = np.arange(0, rows, SCOUT)
    return np.column_stack(np.broadcast_arrays(tops, tops + 1, 0, columns))


@kernel
def boxes_round(runs: Runs, margin: int, rows: int, columns: int) -> Boxes:
    """The tiles within `margin` of a run, joined along each band."""
    bands, tiles, beside = -(-rows // BAND), -(-columns // TILE), -(-margin // BAND)
    # Up at the first tile of each stretch and down past its last, so a running sum finds them.
    steps = np.zeros((bands + 2 * beside, tiles + 1), np.int32)
    for run in range(len(runs)):
        band = runs[run, 0] // BAND + beside
        steps[band, max(runs[run, 1] - margin, 0) // TILE] += 1
        steps[band, min((runs[run, 2] + margin - 1) // TILE + 1, tiles)] -= 1
    boxes, count = np.empty((bands * tiles, 4), np.int64), 0
    for band in range(bands):
        level = 0
        for tile in range(tiles + 1):
            before = level
            for near in range(2 * beside + 1):
                level += steps[band + near, tile]
            if level and not before:
                boxes[count, 0], boxes[count, 1] = band * BAND, min((band + 1) * BAND, rows)
                boxes[count, 2] = tile * TILE
            elif before and not level:
                boxes[count, 3] = min(tile * TILE, columns)
                count += 1
    return boxes[:count]


@kernel
def pack_within(mask: Mask, boxes: Boxes) -> Bits:
    """As `pack`, for the lowest bit of the pixels in `boxes`. No other pixel is read."""
    rows, columns = mask.shape
    bits = np.zeros((rows + 2 * BORDER, -(-columns // 64) + 2), Word)
    packed = bits.view(np.uint8)
    for top, bottom, left, right in boxes:
        for row in range(Word(top), Word(bottom)):
            for byte in range(Word(left // 8), Word(right // 8)):
                eight = Word(0)
                for place in range(8):  # LLVM makes this one load.
                    eight |= Word(mask[row, byte * Word(8) + Word(place)]) << Word(8 * place)
                packed[row + Word(BORDER), byte + Word(8)] = (eight & LOWEST) * GATHER >> Word(56)
            for x in range(right - right % 8, right):
                packed[row + Word(BORDER), x // 8 + 8] |= (mask[row, x] & 1) << x % 8
    return bits
