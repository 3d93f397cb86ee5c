"""Foreground masks and blobs from depth frames."""

from depthseg.arrays import Color, Depth, Mask
from depthseg.blobs import Blob, find_blobs
from depthseg.segmenter import DepthSegmenter

__all__ = ["Blob", "Color", "Depth", "DepthSegmenter", "Mask", "find_blobs"]
