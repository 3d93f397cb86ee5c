"""The installer's changes to the settings: `python -m depthcount.config.editing FILE KEY=VALUE…`.

An empty value removes its key. Comments and every other key stay as they are.
"""

import os
import shutil
import sys
from pathlib import Path

import tomlkit
from pydantic import ValidationError

from depthcount.config.complaints import complaints
from depthcount.config.file import SettingsFile
from depthcount.errors import InputError


def edit(path: Path, changes: dict[str, str]) -> None:
    """Raises InputError, and changes nothing, unless the file is valid before and after."""
    file = SettingsFile.read(path)
    document = tomlkit.parse(path.read_text(encoding="utf-8-sig"))
    for dotted, text in changes.items():
        section, key = dotted.split(".")
        if text:
            document.setdefault(section, tomlkit.table())[key] = _value_of(key, text)
        else:
            document.get(section, {}).pop(key, None)
    try:
        file.config_of(document.unwrap())
    except ValidationError as error:
        raise InputError("\n".join(complaints(error))) from None
    if document.unwrap() != file.document:
        _replace(path.resolve(), document.as_string())


def _value_of(key: str, text: str) -> str | int | bool:
    if key == "tls":
        return text == "true"
    return int(text) if key == "port" and text.isdecimal() else text


def _replace(path: Path, text: str) -> None:
    """In one step, so that a power cut leaves the old file or the new."""
    draft, facts = path.with_name(f".{path.name}.new"), path.stat()
    draft.touch(0o600)
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    os.chown(draft, facts.st_uid, facts.st_gid)
    shutil.copymode(path, draft)
    draft.replace(path)


if __name__ == "__main__":
    try:
        edit(Path(sys.argv[1]), dict(change.split("=", 1) for change in sys.argv[2:]))
    except (InputError, OSError, UnicodeError) as fault:
        print(f"install: {fault}", file=sys.stderr)
        sys.exit(2)
