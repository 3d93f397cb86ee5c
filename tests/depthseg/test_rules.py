"""The default model's branch-free kernels against slow and obvious twins."""

import math

import numpy as np

from depthseg import rules
from depthseg.bitmask import blank, pack
from depthseg.drift import follow_drift
from depthseg.scouts import TILE

SHAPE = (60, 100)
# Far enough apart, and from every margin, for 16-bit arithmetic not to decide a case.
MILLIMETRES = np.array([0, 700, 1500, 1505, 1600, 3000, 3030, 3250, 6000], np.uint16)


def disparity(millimetres):
    return round(348_000 * 16 / millimetres) if millimetres else 0


def margin(reading):
    return max(3.5 * 16, 25 * reading**2 / (348_000 * 16))


def random_case():
    random = np.random.default_rng(4)
    surfaces = np.array([disparity(int(value)) for value in MILLIMETRES], np.int16)
    back, former = random.choice(surfaces, (2, *SHAPE))
    former[former <= back] = 0
    trust, doubt = random.integers(0, 101, (2, *SHAPE), np.uint8) // random.choice([1, 9], SHAPE)
    layers = rules.Layers(back, former, trust.astype(np.uint8), doubt.astype(np.uint8))
    return random.choice(MILLIMETRES, SHAPE), layers, random


def naive_label(millimetres, back, former, reach):
    reading = disparity(millimetres)
    if not millimetres or abs(reading - former) <= margin(reading):
        return False
    if back - reading > margin(reading):
        return millimetres - 348_000 * 16 / back < reach
    return reading - back > margin(reading)


def naive_learn(millimetres, covered, back, former, trust, doubt, ticks):
    reading = disparity(millimetres)
    if millimetres and covered and not former:
        doubt = 0
    if not millimetres:
        doubt += ticks
        if back and doubt >= min(trust + 6, 27):
            back, former = 0, former or (back if trust >= 6 else 0)
    elif reading < back - margin(reading):
        back, former = reading, former or (back if trust >= 6 else 0)
    elif not covered and abs(reading - back) <= margin(reading):
        doubt = doubt + ticks if former else 0
        rate = ticks / (ticks + (doubt if former else trust) + 1)
        back += math.floor(rate * (reading - back) + 0.5)
        if not former:
            trust += ticks
        elif doubt >= trust:
            former = doubt = 0
    elif not covered and former and abs(reading - former) <= margin(reading):
        back, former, trust, doubt = former, 0, trust + ticks, 0
    return back, former, min(trust, 100), min(doubt, 100)


def test_label_equals_its_twin_within_its_spans():
    depth, layers, _ = random_case()
    spans = np.array([(row, row % 2, 4 - row % 3) for row in range(SHAPE[0])], np.uint32)
    bits, wanted = blank(*SHAPE), np.zeros(SHAPE, bool)
    for row, start, stop in spans:
        wanted[row, start * TILE : stop * TILE] = True
    rules.label(depth, layers, np.zeros(SHAPE[1], np.float32), 280.0, spans, bits)
    twin = np.frompyfunc(naive_label, 4, 1)(depth, layers.back, layers.former, 280)
    np.testing.assert_array_equal(bits, pack(twin.astype(bool) & wanted))


def test_learn_equals_its_twin():
    depth, layers, random = random_case()
    mask = (random.random(SHAPE) < 0.3).astype(np.uint8)
    twin = np.frompyfunc(naive_learn, 7, 4)(depth, mask, *layers, 2)
    rules.learn(depth, mask, layers, np.zeros(SHAPE[1], np.float32), (0, 1), 0.2, 0.5)
    np.testing.assert_array_equal(layers, twin)


def test_drift_follows_a_banded_jump_behind_an_object_too():
    bands = 16 * np.rint(np.linspace(-3.4, 3.4, 640))
    residuals = bands + 16 * np.rint(np.random.default_rng(5).normal(0, 0.6, (30, 640)))
    residuals[:, 500:600] += 6 * 16
    drift = np.zeros(640, np.float32)
    follow_drift(residuals.astype(np.int16), drift)
    assert np.abs(drift - bands).max() < 16
    assert np.abs(drift - bands)[:480].mean() < 3
