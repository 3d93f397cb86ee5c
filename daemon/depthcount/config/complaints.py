"""Words the validator's findings for the person who wrote the settings.

Values are never quoted, because a misplaced one may be a password.
"""

from difflib import get_close_matches

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from depthcount.config.keys import tables

_MOST_COMPLAINTS = 10
_POINT = "must be a point of two numbers; write it like [1.5, 2.0]"
_TABLE = "must be a table; put its keys under a heading such as [mqtt] or [zones.sofa]"
_WORDING = {
    "bool_type": "must be true or false; write it without quotes",
    "dict_type": _TABLE,
    "finite_number": "must be a finite number; replace nan or inf",
    "float_type": "must be a number; write it like 2.5, without quotes or a unit",
    "greater_than_equal": "is too small; use {ge:g} or more",
    "int_type": "must be a whole number; write it without quotes or a decimal point",
    "less_than_equal": "is too large; use {le:g} or less",
    "literal_error": "is not one of the choices; use {expected}",
    "missing": "is missing; add it",
    "model_type": _TABLE,
    "path_type": "must be a path; put it in quotes",
    "string_too_long": "is too long; use at most {max_length} characters",
    "string_type": "must be text; put it in quotes",
    "too_long": "is too long; the limit is {max_length}",
    "tuple_type": "must be a list; write a point like [1.5, 2.0], and a polygon as a list of them",
    "value_error": "{error}",
}


def complaints(error: ValidationError) -> list[str]:
    """One line per fault: the key, the cause and the cure."""
    lines = list(dict.fromkeys(_complaint(finding) for finding in error.errors()))
    if len(lines) > _MOST_COMPLAINTS:
        lines[_MOST_COMPLAINTS:] = [f"and {len(lines) - _MOST_COMPLAINTS} more"]
    return lines


def _complaint(finding: ErrorDetails) -> str:
    kind, place = finding["type"], finding["loc"]
    path = [part for part in place if isinstance(part, str) and part != "[key]"]
    context = finding.get("ctx", {})
    if kind == "extra_forbidden":
        cause = f"unknown key; {_suggestion(path, is_table=isinstance(finding['input'], dict))}"
    elif (kind == "missing" and isinstance(place[-1], int)) or context.get("max_length") == 2:
        cause = _POINT
    elif kind == "tuple_type" and path[-1] in ("doors", "locked"):
        cause = 'must be a list; write it like ["one", "another"]'
    elif kind in _WORDING:
        cause = _WORDING[kind].format(**context)
    else:
        cause = finding["msg"]
    if not path and kind == "value_error":  # A check across sections names its own key.
        return cause
    return f"{'.'.join(path) or 'settings'}: {cause}"


def _suggestion(path: list[str], *, is_table: bool) -> str:
    key = path[-1].lower()
    siblings = list(tables()[path[0]].keys if len(path) > 1 else tables())
    homes = [table.heading for table in tables().values() if key in table.keys]
    if homes and key not in siblings and not is_table:
        return f"move it under {' or '.join(homes)}"
    if nearest := get_close_matches(key, siblings, n=1):
        return f"did you mean `{nearest[0]}`?"
    return f"remove it, or use one of {', '.join(siblings)}"
