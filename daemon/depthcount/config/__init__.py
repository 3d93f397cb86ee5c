"""The one schema of settings, and reading it from a file."""

from depthcount.config.file import load_config
from depthcount.config.schema import Config

__all__ = ["Config", "load_config"]
