"""Foreground masks and blobs from depth frames."""

from depthseg.arrays import Color, Depth, Mask
from depthseg.blobs import Blob, find_blobs
from depthseg.segmenter import DepthSegmenter, Segmentation

__all__ = ["Blob", "Color", "Depth", "DepthSegmenter", "Mask", "Segmentation", "find_blobs"]
