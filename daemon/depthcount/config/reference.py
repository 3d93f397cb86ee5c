"""Writes the reference at the end of docs/settings.md from the schema."""

import json
import sys
from pathlib import Path
from typing import Any

from depthcount.config.keys import Table, tables

MARKER = "<!-- `make settings-reference` writes the rest of this page. -->\n"
_KINDS = {"boolean": "`true` or `false`", "string": "a path"}


def with_current_reference(page: str) -> str:
    sections = (_section(table) for table in tables().values())
    return page.partition(MARKER)[0] + MARKER + "".join(sections)


def _section(table: Table) -> str:
    rows = "".join(
        f"| `{key}` | {_default(entry, key in table.required)} | {_allowed(entry)} "
        f"| {entry['description']} |\n"
        for key, entry in table.keys.items()
    )
    return (
        f"\n### `{table.heading}`\n\n{table.description}\n\n"
        f"| key | default | allowed | meaning |\n|---|---|---|---|\n{rows}"
    )


def _default(entry: dict[str, Any], required: bool) -> str:
    if entry.get("default") is None:
        return "required" if required else "not set"
    return f"`{json.dumps(entry['default'])}`"


def _allowed(entry: dict[str, Any]) -> str:
    entry = entry.get("anyOf", [entry])[0]
    if "enum" in entry:
        return ", ".join(f'`"{choice}"`' for choice in entry["enum"])
    if "minimum" in entry:
        return f"{entry['minimum']:g} to {entry['maximum']:g}"
    if "maxLength" in entry:
        return f"up to {entry['maxLength']} characters"
    if entry.get("items", {}).get("type") == "string":
        return f"a list of up to {entry['maxItems']} names"
    if entry["type"] == "array":
        return "a point" if "prefixItems" in entry else f"3 to {entry['maxItems']} points"
    return _KINDS[entry["type"]]


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(with_current_reference(path.read_text("utf-8")), "utf-8")
