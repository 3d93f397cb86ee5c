"""Whether counts can be kept. Creates nothing, and leaves a running daemon's file alone."""

import os
import shutil
from pathlib import Path

from depthcount.doctor.finding import Finding
from depthcount.storage.folder import FILE_NAME

LEAST_FREE = 50  # MB


def check_state_folder(folder: Path) -> Finding:
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not (os.access(nearest, os.W_OK | os.X_OK) and nearest.is_dir()):
        return _unwritable(nearest)
    if (file := folder / FILE_NAME).exists() and not os.access(file, os.R_OK | os.W_OK):
        return _unwritable(file)
    free = shutil.disk_usage(nearest).free // 1_000_000
    if free < LEAST_FREE:
        return Finding("FAULT", "state", f"{folder} has only {free} MB free. Make some room.")
    return Finding("ok", "state", f"{folder} is writable, with {free} MB free")


def _unwritable(path: Path) -> Finding:
    return Finding(
        "FAULT",
        "state",
        f"{path} cannot be written to, so a restart would lose the counts. Give it to the "
        "daemon's user with chown, check that the disk is not read-only, or set device.state_dir.",
    )
