import os
from pathlib import Path

import pytest

from support.box import Workshop
from support.broker import Mosquitto
from support.kinect import STAND_IN, StandIn, UsbTree
from support.subscriber import Subscriber


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\n--no-skips: the run fails, because tests were skipped", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def real_data():
    """The folder that holds lab-queue, corridor, overhead and kinect-dump."""
    folder = os.environ.get("DEPTHCOUNT_DATA")
    if not folder:
        pytest.skip("set DEPTHCOUNT_DATA to the folder of real recordings")
    return Path(folder).absolute()


@pytest.fixture(autouse=True)
def state_home(tmp_path_factory, monkeypatch):
    """Keeps every test away from the user's own state."""
    folder = tmp_path_factory.mktemp("state-home")
    monkeypatch.setenv("XDG_STATE_HOME", str(folder))
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)
    return folder


@pytest.fixture(autouse=True)
def usb_tree(tmp_path_factory, monkeypatch):
    """Keeps every test away from a real Kinect, and from other tests' claims."""
    tree = UsbTree(tmp_path_factory.mktemp("usb"))
    monkeypatch.setenv("DEPTHCOUNT_USB_ROOT", str(tree.root))
    return tree


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Replaces the freenect binding, here and in the processes that the test starts."""
    monkeypatch.syspath_prepend(STAND_IN)
    monkeypatch.setenv("PYTHONPATH", str(STAND_IN), prepend=os.pathsep)
    monkeypatch.setenv("STAND_IN", str(tmp_path))
    return StandIn(tmp_path)


@pytest.fixture
def make_box(tmp_path, monkeypatch):
    """Makes daemons without threads, on one state folder and a clock that the test moves."""
    workshop = Workshop(tmp_path / "state", monkeypatch)
    yield workshop.make
    workshop.cut_power()


@pytest.fixture
def idle_broker(tmp_path):
    """A Mosquitto that has a port, but has not been started."""
    broker = Mosquitto(tmp_path / "mosquitto")
    yield broker
    broker.stop()


@pytest.fixture
def broker(idle_broker):
    idle_broker.start()
    return idle_broker


@pytest.fixture
def subscribe():
    """Makes subscribers to the topics of a box, by default `hall`."""
    subscribers = []

    def subscribe(port, **login):
        subscribers.append(Subscriber(port, **login))
        return subscribers[-1]

    yield subscribe
    for subscriber in subscribers:
        subscriber.close()
