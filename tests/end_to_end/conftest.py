import pytest

from support.daemon import Daemon
from support.recordings import write_passer_recording, write_wall_recording


@pytest.fixture
def wall(tmp_path):
    return write_wall_recording(tmp_path / "wall")


@pytest.fixture
def launch(tmp_path, idle_broker, wall):
    """Starts daemons on the test's broker. Unless told otherwise they watch a wall for ever."""
    daemons = []

    def launch(login=None, environment=None, wrapper=(), **sections):
        sections.setdefault("source", {"kind": "recording", "path": wall, "loop": True, "fps": 10})
        sections["mqtt"] = idle_broker.settings | (login or {})
        folder = tmp_path / f"box{len(daemons)}"
        daemons.append(Daemon(folder, sections, environment or {}, wrapper))
        return daemons[-1]

    yield launch
    for daemon in daemons:
        daemon.stop()
        assert "Traceback" not in daemon.log


@pytest.fixture
def passer(tmp_path):
    return write_passer_recording(tmp_path / "passer")
