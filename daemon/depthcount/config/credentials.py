"""Secrets that are kept out of the settings file."""

import os
from pathlib import Path

from pydantic import SecretStr

from depthcount.config.names import checked_secret
from depthcount.config.schema import Mqtt, Web
from depthcount.errors import InputError

LONGEST = 4096  # characters


def mqtt_password(mqtt: Mqtt) -> str | None:
    return find_secret(mqtt.password, None, "mqtt_password")


def web_secret(web: Web) -> str | None:
    """Raises InputError."""
    secret = find_secret(web.secret, web.secret_file, "web_secret")
    try:
        return None if secret is None else checked_secret(secret)
    except ValueError as error:
        raise InputError(f"the file with the page's secret is unfit: {error}") from None


def find_secret(given: SecretStr | None, file: Path | None, credential: str) -> str | None:
    """From the settings, else the file that they name, else the systemd credential.

    An empty credential counts as none, since a unit cannot make one optional.
    """
    if given is not None:
        return given.get_secret_value()
    if file:
        return _first_line(file)
    folder = os.environ.get("CREDENTIALS_DIRECTORY")
    if folder and Path(folder, credential).exists():
        return _first_line(Path(folder, credential)) or None
    return None


def _first_line(file: Path) -> str:
    try:
        with file.open(encoding="utf-8-sig", errors="replace") as text:
            return text.readline(LONGEST).rstrip("\n")
    except OSError as error:
        raise InputError(
            f"cannot read the secret in {file}: {error.strerror}; check its path and permissions"
        ) from None
