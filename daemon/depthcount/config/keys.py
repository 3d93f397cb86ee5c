"""The schema's sections and keys, as the settings file spells them."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from depthcount.config.schema import Config


@dataclass(frozen=True)
class Table:
    """A section, such as `[mqtt]` or `[zones.<name>]`."""

    heading: str
    description: str
    keys: dict[str, dict[str, Any]]  # JSON schemas
    required: tuple[str, ...]


@cache
def tables() -> dict[str, Table]:
    schema = Config.model_json_schema()
    return {
        name: _table(name, entry, schema["$defs"]) for name, entry in schema["properties"].items()
    }


def _table(name: str, entry: dict[str, Any], definitions: dict[str, Any]) -> Table:
    reference = entry.get("additionalProperties", entry)["$ref"]
    definition = definitions[reference.rpartition("/")[2]]
    return Table(
        heading=f"[{name}.<name>]" if "additionalProperties" in entry else f"[{name}]",
        description=entry.get("description") or definition["description"],
        keys=definition["properties"],
        required=tuple(definition.get("required", ())),
    )
