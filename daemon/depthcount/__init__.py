"""Counts people in depth frames and publishes occupancy over MQTT."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from depthcount.config import Config, load_config
    from depthcount.pipeline import Pipeline

__all__ = ["Config", "Pipeline", "load_config"]

# Exported lazily, so that `--help` and a settings error load neither numba nor OpenCV.
_HOMES = {"Config": "config", "load_config": "config", "Pipeline": "pipeline"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'depthcount' has no attribute {name!r}")
    return getattr(import_module(f"depthcount.{_HOMES[name]}"), name)
