import numpy as np

from depthseg import rules
from depthseg.arrays import Depth, Mask, checked_depth
from depthseg.bitmask import clean, pack
from depthseg.drift import follow_drift
from depthseg.regions import find_regions, paint


class DepthSegmenter:
    def __init__(self, fps: float = 30) -> None:
        self.fps = fps
        self.n = 0

    def apply(self, depth: Depth, offset: float | None = None) -> Mask:
        depth = checked_depth(depth)
        s = depth.shape
        if self.n == 0:
            self.layers = rules.Layers(*(np.zeros(s, t) for t in (np.int16, np.int16, np.uint8, np.uint8)))
            self.drift = np.zeros(s[1], np.float32)
            self.raw = np.ones(s, np.uint8)
            rules.adopt(depth, self.raw, self.layers, self.drift, 0.0)
        self.n += 1
        follow_drift(rules.sample_residuals(depth, self.layers.back, max(1, s[0] // 30)), self.drift)
        rules.label(depth, self.layers, self.drift, min(8333 / self.fps, 300.0), self.raw)
        bits = pack(self.raw)
        clean(bits, s[1])
        runs, total = find_regions(bits)
        v = self.votes = rules.judge_outlines(runs, total, depth, self.layers.back)
        self.runs = runs
        ghost = (v[:, 3] > 4 * v[:, 2]) & (v[:, 3] > 0.3 * v[:, 1])
        if ghost.any():
            rules.adopt(depth, paint(runs, ghost, *s), self.layers, self.drift, 1.0)
        self.keep = ~ghost & (v[:, 0] > depth.size / 1500)
        mask = paint(runs, self.keep, *s)
        k = 1 if self.n < 16 else 4
        rules.learn(depth, mask, self.layers, self.drift, (self.n % k, k), k / self.fps, self.n // k * 0.618034 % 1)
        return mask
