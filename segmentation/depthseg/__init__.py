"""Foreground masks and blobs from depth frames, alone or with colour."""

from depthseg.arrays import Color, Depth, Mask
from depthseg.blobs import Blob, find_blobs
from depthseg.fusion.model import ColorFault
from depthseg.fusion.segmenter import FusionSegmenter
from depthseg.segmenter import DepthSegmenter, Segmentation

__all__ = [
    "Blob",
    "Color",
    "ColorFault",
    "Depth",
    "DepthSegmenter",
    "FusionSegmenter",
    "Mask",
    "Segmentation",
    "find_blobs",
]
