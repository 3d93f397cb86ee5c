"""Whether the libraries load."""

import platform
from importlib import import_module

from depthcount.doctor.finding import Finding

_REINSTALL = "Run deploy/install again, or `pip install '.[box]'` in the clone."


def check_libraries(*, kinect: bool, systemd: bool) -> Finding:
    names = ["numpy", "numba", "cv2", "lap", *["freenect"] * kinect, *["systemd.daemon"] * systemd]
    if faults := [fault for name in names if (fault := _fault_of(name))]:
        return Finding("FAULT", "libraries", "\n".join([*faults, _REINSTALL]))
    python = f"Python {platform.python_version()} on {platform.machine()}"
    return Finding("ok", "libraries", f"{python}, with {', '.join(names)}")


def _fault_of(name: str) -> str | None:
    try:
        import_module(name)
    except (ImportError, OSError) as error:
        return f"{name} does not load: {error}"
    return None
