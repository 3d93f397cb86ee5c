"""The names that end up in MQTT topics."""

import hashlib
import platform
import re
import unicodedata
from functools import cache
from pathlib import Path

# The board's serial number comes first, because cloned SD cards share their machine id.
_MACHINE_MARKS = (Path("/sys/firmware/devicetree/base/serial-number"), Path("/etc/machine-id"))
_JOINERS = "\u200c\u200d"  # part of the spelling in Persian and in Indic scripts


@cache
def default_device_id() -> str:
    """Hashed, since a machine id is not meant to leave its machine."""
    marks = (path.read_bytes().strip() for path in _MACHINE_MARKS if path.is_file())
    mark = next(filter(None, marks), platform.node().encode())
    return "box-" + hashlib.sha256(b"depthcount" + mark).hexdigest()[:10]


def checked_place_name(name: str) -> str:
    for character in name:
        if unicodedata.category(character)[0] not in "LMN" and character not in " -_" + _JOINERS:
            raise ValueError(
                f"a name cannot hold {character!r}; use letters, digits, spaces, - and _"
            )
    if not name.strip():
        raise ValueError("a name cannot be blank; use letters, digits, spaces, - and _")
    return name


def checked_device_id(name: str) -> str:
    if not re.fullmatch(r"[!-~]+", name) or set(name) & set("/+#"):
        raise ValueError('use ASCII without spaces, /, + or #, such as "hall"')
    return name


def checked_prefix(prefix: str) -> str:
    reserved = prefix.startswith("$") or set(prefix) & set("+#")
    if reserved or not prefix.isprintable() or not all(prefix.split("/")):
        raise ValueError(
            'use topic levels without +, #, a leading $ or an outer /, such as "home/depthcount"'
        )
    return prefix


def checked_host(host: str) -> str:
    is_name = re.fullmatch(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?", host)
    is_ipv6 = host.count(":") >= 2 and re.fullmatch(r"[0-9a-fA-F:.]+(%\w+)?", host)
    if not (is_name or is_ipv6):
        raise ValueError(
            'give only a name or an address, such as "broker.local"; '
            "the port and the login have keys of their own"
        )
    return host


def checked_secret(secret: str) -> str:
    if not re.fullmatch(r"[!-~]{16,256}", secret):
        raise ValueError(
            "a secret needs 16 to 256 characters, ASCII without spaces; "
            "make one with `openssl rand -hex 16`"
        )
    return secret


def checked_time_of_day(text: str) -> str:
    if not re.fullmatch(r"([01][0-9]|2[0-3]):[0-5][0-9]", text):
        raise ValueError('use hours and minutes in quotes, such as "03:00"')
    return text
