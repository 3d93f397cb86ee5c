"""The watchdog's pings come from the frame loop alone."""

import socket
import time

import pytest

from depthcount.mqtt.embedded import free_port
from depthcount.service.health import BEAT
from support.daemon import Daemon
from support.page_visit import visit_page
from support.processes import in_place_of_depthcount
from support.recordings import write_wall_recording
from support.waiting import PATIENCE

WEDGING = """
from threading import Event
from depthcount.cli.app import main
from depthcount.service.notifier import systemd_notifier
from depthcount.service.watcher import Watcher

Watcher.process = lambda *_: (systemd_notifier()("WEDGED=1"), Event().wait())
main()
"""


def test_a_wedged_loop_stops_the_pings_though_the_other_threads_live(tmp_path_factory, broker):
    pytest.importorskip("systemd.daemon", reason="needs the extra `box`")
    folder, port = tmp_path_factory.mktemp("run"), free_port()
    (folder / "wedging.py").write_text(WEDGING)
    source = {"kind": "recording", "path": write_wall_recording(folder / "wall"), "loop": True}
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(folder / "notify"))
        systemd.settimeout(PATIENCE)
        daemon = Daemon(
            folder / "box",
            {"mqtt": broker.settings, "source": source, "web": {"port": port}},
            {"NOTIFY_SOCKET": systemd.getsockname()},
            in_place_of_depthcount(folder / "wedging.py"),
        )
        try:
            while systemd.recv(4096) != b"WEDGED=1":
                pass
            visit_page(port, pictures=0)
            time.sleep(4 * BEAT)
        finally:
            daemon.process.terminate()
        assert b"WATCHDOG=1" not in iter(lambda: systemd.recv(4096), b"STOPPING=1")
    assert daemon.exit_status() == 0
