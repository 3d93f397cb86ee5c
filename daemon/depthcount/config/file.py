"""Reads the operator's settings file."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from depthcount.config.complaints import complaints
from depthcount.config.schema import Config
from depthcount.errors import InputError

LARGEST_FILE = 1_000_000  # bytes
SETTINGS_FILE = "config.toml"  # in a recording's folder


@dataclass(frozen=True)
class SettingsFile:
    """Settings as they were written, without the defaults."""

    document: dict[str, Any] = field(default_factory=dict, repr=False)  # It may hold a password.
    path: Path | None = None

    @classmethod
    def read(cls, path: str | Path | None) -> "SettingsFile":
        """Raises InputError, naming every fault."""
        file = cls() if path is None else cls(_parse(Path(path)), Path(path))
        try:
            file.config_of(file.document)
        except ValidationError as error:
            raise InputError("\n".join(f"{path}: {line}" for line in complaints(error))) from None
        return file

    def config_of(self, document: dict[str, Any]) -> Config:
        """Validates this file's document, or a changed copy of it."""
        folder = self.path.absolute().parent if self.path else Path()
        return Config.model_validate(document, context={"folder": folder})


def load_config(path: str | Path | None = None) -> Config:
    """The settings in a TOML file, or the defaults. Raises InputError, naming every fault."""
    file = SettingsFile.read(path)
    return file.config_of(file.document)


def _parse(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(_read(path).decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    except RecursionError:
        raise InputError(f"{path}: brackets are nested too deeply; remove some") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"{path}: not valid TOML: {error}; correct that line "
            "(text needs straight quotes, decimals a point, spaces must be plain ones, "
            'each key appears once, and a name with accents or spaces is quoted: [zones."a b"])'
        ) from None


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(
            f"{path}: cannot read the settings file: {error.strerror}; "
            "check its path and permissions"
        ) from None
    if len(content) > LARGEST_FILE:
        raise InputError(f"{path}: over 1 MB, too large for a settings file; check the path")
    return content
