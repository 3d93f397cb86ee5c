"""Masks at one bit a pixel, so that one instruction cleans 64 pixels or more.

Bit `i` of a word is the `i`-th of its pixels from the left. A frame of one word to each side
and `BORDER` rows above and below lets the filters run over the flat array without edge cases.
"""

import numpy as np
from numpy.typing import NDArray

from depthseg.arrays import Mask
from depthseg.compiled import kernel

Bits = NDArray[np.uint64]
Word = np.uint64

BORDER = 3
NONE = np.uint64(0)
ONE = np.uint64(1)


def blank(rows: int, columns: int) -> Bits:
    return np.zeros((rows + 2 * BORDER, -(-columns // 64) + 2), np.uint64)


def pack(mask: Mask) -> Bits:
    bits = blank(*mask.shape)
    packed = np.packbits(mask, axis=1, bitorder="little")
    bits.view(np.uint8)[BORDER:-BORDER, 8 : 8 + packed.shape[1]] = packed
    return bits


@kernel
def set_bits(word: Word) -> int:
    count = 0
    while word:  # LLVM turns this loop into one instruction.
        word &= word - ONE
        count += 1
    return count


@kernel
def clean(bits: Bits, columns: int) -> None:
    """An opening with a 3x3 cross, then a 7x7 median, in place. Equal to OpenCV's."""
    other = np.empty_like(bits)
    _repeat_edges(bits, columns)
    _erode(bits, other, NONE)
    _repeat_edges(other, columns)
    _erode(other, bits, ~NONE)
    _repeat_edges(bits, columns)
    _median(bits)
    for row in range(len(bits)):
        _fill_sides(bits, row, columns, NONE, NONE)


@kernel
def _fill_sides(bits: Bits, row: int, columns: int, left: Word, right: Word) -> None:
    word = 1 + columns // 64
    inside = (ONE << Word(columns % 64)) - ONE
    bits[row, 0] = left
    bits[row, -1] = right
    bits[row, word] = (bits[row, word] & inside) | (right & ~inside)


@kernel
def _repeat_edges(bits: Bits, columns: int) -> None:
    last = columns - 1
    for row in range(BORDER, len(bits) - BORDER):
        left = ~NONE if bits[row, 1] & ONE else NONE
        right = ~NONE if (bits[row, 1 + last // 64] >> Word(last % 64)) & ONE else NONE
        _fill_sides(bits, row, columns, left, right)
    for row in range(BORDER):
        for word in range(bits.shape[1]):
            bits[row, word] = bits[BORDER, word]
            bits[-1 - row, word] = bits[-1 - BORDER, word]


@kernel
def _from_left(left: Word, word: Word, pixels: int) -> Word:
    return (word << Word(pixels)) | (left >> Word(64 - pixels))


@kernel
def _from_right(word: Word, right: Word, pixels: int) -> Word:
    return (word >> Word(pixels)) | (right << Word(64 - pixels))


@kernel
def _erode(source: Bits, target: Bits, invert: Word) -> None:
    """With every bit of `invert` set it erodes the background, which is a dilation."""
    stride = source.shape[1]
    flat, out = source.ravel(), target.ravel()[stride:-stride]
    row, below = flat[stride - 1 :], flat[2 * stride :]
    for i in range(len(out)):
        left, word, right = row[i] ^ invert, row[i + 1] ^ invert, row[i + 2] ^ invert
        across = word & _from_left(left, word, 1) & _from_right(word, right, 1)
        out[i] = (across & (flat[i] ^ invert) & (below[i] ^ invert)) ^ invert


@kernel
def _add(a: Word, b: Word, c: Word) -> tuple[Word, Word]:
    """Sum and carry of three bits, at each of the 64 places."""
    return a ^ b ^ c, (a & b) | (c & (a ^ b))


@kernel
def _count(
    a: Word, b: Word, c: Word, d: Word, e: Word, f: Word, g: Word
) -> tuple[Word, Word, Word]:
    """How many of seven bits are set, as binary digits worth 1, 2 and 4."""
    first, first_carry = _add(a, b, c)
    second, second_carry = _add(d, e, f)
    ones, last_carry = _add(first, second, g)
    twos, fours = _add(first_carry, second_carry, last_carry)
    return ones, twos, fours


@kernel
def _count_across(digits: Bits, i: int) -> tuple[Word, Word, Word]:
    left, word, right = digits[i], digits[i + 1], digits[i + 2]
    return _count(
        _from_left(left, word, 3),
        _from_left(left, word, 2),
        _from_left(left, word, 1),
        word,
        _from_right(word, right, 1),
        _from_right(word, right, 2),
        _from_right(word, right, 3),
    )


@kernel
def _count_down(digits: Bits, a: Word, stride: Word) -> tuple[Word, Word, Word]:
    b, c, d = a + stride, a + Word(2) * stride, a + Word(3) * stride
    e, f, g = d + stride, d + Word(2) * stride, d + Word(3) * stride
    return _count(digits[a], digits[b], digits[c], digits[d], digits[e], digits[f], digits[g])


@kernel
def _median(bits: Bits) -> None:
    """On a binary mask, the median of 49 pixels is whether 25 of them are set."""
    flat, stride = bits.ravel(), bits.shape[1]
    size = len(flat) - 2
    ones, twos, fours = np.empty(size, Word), np.empty(size, Word), np.empty(size, Word)
    for i in range(size):
        ones[i], twos[i], fours[i] = _count_across(flat, i)
    out = flat[BORDER * stride + 1 :]
    for i in range(size - 2 * BORDER * stride):
        a1, a2, a4 = _count_down(ones, Word(i), Word(stride))
        b2, b4, b8 = _count_down(twos, Word(i), Word(stride))
        c4, c8, c16 = _count_down(fours, Word(i), Word(stride))
        # Names end in their digit's worth. The sum is 25 or more if adding 7 carries into 32.
        sum2, x4 = _add(a2, b2, a1)
        sum4, x8 = _add(a4, b4, c4)
        rest4, y8 = _add(sum4, x4, sum2)
        sum8, x16 = _add(b8, c8, x8)
        _, y16 = _add(sum8, y8, rest4)
        _, out[i] = _add(c16, x16, y16)
