"""The service that deploy/install sets up, which the doctor examines through its own eyes."""

import os
import pwd
import subprocess
from pathlib import Path

from pydantic import SecretStr

from depthcount.config.credentials import mqtt_password
from depthcount.config.schema import Config
from depthcount.doctor.finding import Finding
from depthcount.errors import InputError
from depthcount.storage.folder import SERVICE_FOLDER

SETTINGS = Path("/etc/depthcount/config.toml")
USER = "depthcount"


def is_service_file(path: Path | None) -> bool:
    return path is not None and path.resolve() == SETTINGS.resolve() and path.exists()


def check_service() -> Finding:
    state = _fact("ActiveState") or "unknown"
    if state == "active":
        return Finding("ok", "service", f"active, and says: {_fact('StatusText')}")
    return Finding(
        "FAULT",
        "service",
        f"It is {state}. Start it with `sudo systemctl start depthcount`; "
        "`journalctl -u depthcount` says why it stopped.",
    )


def _fact(name: str) -> str:
    command = ["systemctl", "show", "--value", "--property", name, "depthcount"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def adopt_service_folders() -> None:
    """Sets the variables that systemd would."""
    if os.geteuid() != 0:
        raise InputError(
            "only root can check the service; run `sudo depthcount doctor`, "
            "or give settings of your own with --config"
        )
    os.environ["STATE_DIRECTORY"] = str(SERVICE_FOLDER)
    os.environ["CREDENTIALS_DIRECTORY"] = str(SETTINGS.with_name("credentials"))


def with_password(config: Config) -> Config:
    """Reads the credential now, since the service's user may not read its file."""
    password = mqtt_password(config.mqtt)
    mqtt = config.mqtt.model_copy(update={"password": password and SecretStr(password)})
    return config.model_copy(update={"mqtt": mqtt})


def become_service_user() -> None:
    """Root may open anything, and so would find no fault in any permission."""
    try:
        user = pwd.getpwnam(USER)
    except KeyError:
        raise InputError(f"the user {USER} is missing; run deploy/install again") from None
    os.environ.pop("CREDENTIALS_DIRECTORY")
    os.initgroups(USER, user.pw_gid)
    os.setgid(user.pw_gid)
    os.setuid(user.pw_uid)
