"""The settings that the page may change: as a form, and as TOML."""

from typing import Any

import tomlkit

from depthcount.config import Config
from depthcount.config.keys import tables
from depthcount.control.documents import flattened, is_under, nested
from depthcount.control.settings import REMOTE_KEYS

_DRAWN = ("polygon", "from", "to", "inside")


def form(config: Config, origins: dict[str, str]) -> dict[str, Any]:
    """By section. `named` ones, such as zones, have these fields for each of their places."""
    sections = {
        name: {
            "named": isinstance(getattr(config, name), dict),
            "description": table.description,
            "fields": [
                {
                    **_field(key, entry),
                    "locked": is_under((name, key), config.control.locked),
                    "origin": origins.get(f"{name}.{key}"),
                }
                for key, entry in table.keys.items()
                if is_under((name, key), REMOTE_KEYS) and key not in _DRAWN
            ],
        }
        for name, table in tables().items()
    }
    return {name: sections[name] for name in (key.partition(".")[0] for key in REMOTE_KEYS)}


def as_toml(config: Config) -> str:
    given = flattened(config.model_dump(mode="json", by_alias=True, exclude_defaults=True))
    changeable = {path: value for path, value in given.items() if is_under(path, REMOTE_KEYS)}
    return tomlkit.dumps(nested(changeable))


def _field(key: str, entry: dict[str, Any]) -> dict[str, Any]:
    value = entry.get("anyOf", [entry])[0]
    return {
        "key": key,
        "description": entry["description"],
        **{fact: value.get(fact) for fact in ("type", "enum", "minimum", "maximum")},
    }
