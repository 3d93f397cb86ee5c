"""Where the state lives."""

import os
from pathlib import Path
from urllib.parse import quote

from depthcount.config import Config

FILE_NAME = "state.sqlite"
SERVICE_FOLDER = Path("/var/lib/depthcount")


def state_folder(config: Config) -> Path:
    if config.device.state_dir:
        return config.device.state_dir
    if given := os.environ.get("STATE_DIRECTORY"):
        return Path(given.partition(":")[0])
    home = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
    return home / "depthcount" / quote(config.device.id).replace(".", "%2E")
