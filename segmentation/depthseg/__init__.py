"""Foreground masks and blobs from depth frames."""

from depthseg.arrays import Color, Depth, Mask

__all__ = ["Color", "Depth", "Mask"]
