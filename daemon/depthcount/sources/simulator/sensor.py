"""Turns exact disparity into what a Kinect reports: noise, steps, ragged edges and holes."""

from functools import lru_cache
from hashlib import blake2b

import cv2
import numpy as np
from numpy.typing import NDArray

from depthcount.sources.simulator.drift import Drift
from depthcount.sources.simulator.raster import STEPS_AT_ONE_METRE, Singles
from depthseg import Depth
from depthseg.compiled import kernel

Field = NDArray[np.int8]

SLIDE = 256  # each frame cuts its noise from a bank that is larger by this many pixels each way
UNIT = 24  # a bank's value for one standard deviation
DEAD_COLUMNS = 8  # at the right of a picture 640 wide
RAGGEDNESS = 0.9  # the standard deviation of where a pixel really looks, at a width of 640
BORDER = 4  # the farthest that it looks, in pixels

_NEAREST = np.float32(STEPS_AT_ONE_METRE / 0.5)
_FARTHEST = np.float32(STEPS_AT_ONE_METRE / 8.0)
_MILLIMETRES = np.float32(1000 * STEPS_AT_ONE_METRE)
# Noise in steps is nearly the same at every distance, and grows as the pattern fades.
_NOISE, _FADING_NOISE = np.float32(0.15 / UNIT), np.float32(13 / UNIT)
_FIXED_PATTERN = np.float32(0.3 / UNIT)
_RANGE_SPREAD = np.float32(6 / UNIT)  # steps by which the far limit varies from patch to patch
_DROPOUT = np.float32(3.5 * UNIT)  # patches beyond this are holes at any distance


class Sensor:
    def __init__(self, seed: int, columns: int, rows: int, drift: float) -> None:
        self._seed = seed
        self._drift = Drift(seed, columns, drift)
        self._banks = _noise_banks(columns, rows)
        self._live_columns = columns - DEAD_COLUMNS * columns // 640

    def read(self, lit: Singles, offset: float) -> Depth:
        moment = blake2b(f"{self._seed} {offset:.4f}".encode(), digest_size=6).digest()
        fixed = blake2b(str(self._seed).encode(), digest_size=2).digest()
        depth = np.empty(lit.shape, np.uint16)
        slides = np.frombuffer(moment + fixed, np.uint8)
        _read(lit, self._drift.bands_at(offset), *self._banks, slides, depth)
        depth[:, self._live_columns :] = 0
        return depth


@lru_cache(maxsize=4)
def _noise_banks(columns: int, rows: int) -> tuple[Field, Field, NDArray[np.int32]]:
    """Fine grain, coarse patches, and how far away in the flattened picture each pixel looks."""
    random, scale = np.random.default_rng(0), columns / 640

    def field(*blurs: float) -> Singles:
        total = np.zeros((rows + SLIDE, columns + SLIDE), np.float32)
        for blur in blurs:
            white = random.standard_normal(total.shape, np.float32)
            smooth = cv2.GaussianBlur(white, (0, 0), blur * scale)
            total += smooth / smooth.std()
        return np.asarray(total / total.std())

    def narrow(values: Singles) -> Field:
        return np.asarray(np.clip(np.rint(values * UNIT), -127, 127), np.int8)

    strays = (np.clip(field(1.8) * RAGGEDNESS * scale, -BORDER, BORDER) for _ in range(2))
    right, down = (np.rint(stray).astype(np.int32) for stray in strays)
    return narrow(field(0.9, 2.2)), narrow(field(3.0)), right + down * np.int32(columns)


@kernel
def _read(
    lit: Singles,
    bands: Singles,
    grain: Field,
    patches: Field,
    glances: NDArray[np.int32],
    slides: NDArray[np.uint8],
    depth: Depth,
) -> None:
    rows, columns = lit.shape
    seen = np.empty(columns, np.float32)
    for row in range(rows):
        _glance(lit, row, glances[row + slides[0], slides[1] :], seen)
        noise, fixed = grain[row + slides[2], slides[3] :], grain[row + slides[6], slides[7] :]
        _measure(seen, bands, noise, fixed, patches[row + slides[4], slides[5] :], depth[row])


@kernel
def _glance(lit: Singles, row: int, glances: NDArray[np.int32], seen: Singles) -> None:
    """Each pixel reads a neighbour's disparity, which frays the edges."""
    flat, columns = lit.reshape(-1), len(seen)
    inner = BORDER <= row < len(lit) - BORDER
    for column in range(columns):
        # Pixels at the border look straight ahead, so that none reads across it.
        glance = glances[column] if inner and BORDER <= column < columns - BORDER else 0
        seen[column] = flat[np.uint32(row * columns + column + glance)]


@kernel
def _measure(
    seen: Singles, bands: Singles, noise: Field, fixed: Field, patches: Field, depth: Depth
) -> None:
    for column in range(len(seen)):
        exact, patch = seen[column], np.float32(patches[column])
        error = np.float32(noise[column]) * (_NOISE + _FADING_NOISE / exact)
        steps = np.rint(exact + error + np.float32(fixed[column]) * _FIXED_PATTERN) + bands[column]
        farthest = _FARTHEST + max(patch, np.float32(-2 * UNIT)) * _RANGE_SPREAD
        found = (exact > farthest) & (exact < _NEAREST) & (patch < _DROPOUT)
        millimetres = _MILLIMETRES / steps + np.float32(0.5) if found else np.float32(0)
        depth[column] = np.int32(millimetres)
