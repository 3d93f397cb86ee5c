"""Settings as nested tables: merge patches (RFC 7396), and their keys as paths."""

from collections.abc import Iterable, Mapping
from typing import Any

Document = dict[str, Any]
Path = tuple[str, ...]


def merged(target: Any, patch: Any) -> Any:
    if not isinstance(patch, dict):
        return patch
    result = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = merged(result.get(key), value)
    return result


def flattened(document: Mapping[str, Any], above: Path = ()) -> dict[Path, Any]:
    leaves = {}
    for key, value in document.items():
        if isinstance(value, Mapping):
            leaves.update(flattened(value, (*above, key)))
        else:
            leaves[(*above, key)] = value
    return leaves


def nested(leaves: Mapping[Path, Any]) -> Document:
    """The reverse of `flattened`, without the keys that are None."""
    document: Document = {}
    for (*tables, key), value in leaves.items():
        if value is not None:
            table = document
            for name in tables:
                table = table.setdefault(name, {})
            table[key] = value
    return document


def differing(one: Mapping[Path, Any], other: Mapping[Path, Any]) -> list[Path]:
    return [path for path in {**one, **other} if one.get(path) != other.get(path)]


def is_under(path: Path, dotted_keys: Iterable[str]) -> bool:
    return any(".".join((*path, "")).startswith(key + ".") for key in dotted_keys)
