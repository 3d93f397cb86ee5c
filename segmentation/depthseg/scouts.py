"""Spares most rows of a frame from being read.

The clean-up removes what is only a few rows tall, and fills such gaps. So evenly spaced rows
scout, and the rows between two scouts are read only in the tiles where those two disagree.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from depthseg.bitmask import BORDER, Bits, Word, set_bits
from depthseg.compiled import kernel

Spans = NDArray[np.uint32]  # each a row, its first tile, and the tile past its last

COLUMNS = 160  # the picture's width over the scouts' spacing
TILE = 32  # pixels, which are one cache line of depth
Tile = np.uint32
DISAGREEMENT = 14  # pixels of a tile; an outline that slants by fewer is as good as straight


def spacing_of(rows: int, columns: int) -> int:
    """Scouts are the middle rows of bands so many rows tall."""
    return max(1, min(round(columns / COLUMNS), rows))


@lru_cache(maxsize=8)
def scouted_rows(rows: int, spacing: int) -> NDArray[np.bool_]:
    return np.asarray(np.arange(rows) % spacing == spacing // 2)


def scouts_of(rows: int, columns: int) -> Spans:
    scouts = np.flatnonzero(scouted_rows(rows, spacing_of(rows, columns)))
    tiles = -(-columns // TILE)
    return np.array([(row, 0, tiles) for row in scouts], np.uint32)


@kernel
def fill_between(bits: Bits, spacing: int) -> Spans:
    """Copy the nearest scout into each other row. Returns where that is not good enough."""
    words = bits[BORDER:-BORDER]
    rows, tiles = len(words), bits.view(Tile)[BORDER:-BORDER, 64 // TILE :]
    first, count = spacing // 2, 0
    last = first + (rows - 1 - first) // spacing * spacing
    spans = np.empty((rows * tiles.shape[1] // 2 + 1, 3), np.uint32)
    for above in range(first - spacing, rows, spacing):
        upper, lower = max(above, first), min(above + spacing, last)
        midway = above + (spacing + 1) // 2  # It takes both, or convex outlines would shrink.
        for row in range(max(above + 1, 0), min(above + spacing, rows)):
            one = upper if row <= midway else lower
            other = upper if row < midway else lower
            for word in range(words.shape[1]):
                words[Word(row), word] = words[Word(one), word] | words[Word(other), word]
        start = 0
        for tile in range(tiles.shape[1]):  # The last is the blank frame, which ends any span.
            if set_bits(Word(tiles[Word(upper), tile] ^ tiles[Word(lower), tile])) >= DISAGREEMENT:
                continue
            if start < tile:
                for row in range(upper + 1, lower):
                    spans[count, 0], spans[count, 1], spans[count, 2] = row, start, tile
                    count += 1
            start = tile + 1
    return spans[:count]
