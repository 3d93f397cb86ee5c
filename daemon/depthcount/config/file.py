"""Reads the operator's settings file."""

import tomllib
from pathlib import Path

from depthcount.config.schema import Config


def load_config(path: str | Path | None = None) -> Config:
    if path is None:
        return Config()
    return Config.model_validate(tomllib.loads(Path(path).read_text(encoding="utf-8-sig")))
