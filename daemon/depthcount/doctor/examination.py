"""The checks, in order. None opens a sensor that a daemon has, or that was paused."""

from collections.abc import Iterator
from pathlib import Path

from depthcount.config import Config, load_config
from depthcount.doctor import installed
from depthcount.doctor.broker import check_broker
from depthcount.doctor.finding import Finding
from depthcount.doctor.libraries import check_libraries
from depthcount.doctor.page import check_page
from depthcount.doctor.state import check_state_folder
from depthcount.errors import InputError
from depthcount.sources.kinect import faults, usb
from depthcount.sources.kinect.claim import claim
from depthcount.storage.folder import state_folder

UNHEARD = (
    "A daemon has the sensor, but the broker has no word from it. "
    "`systemctl status depthcount` shows its state; check its device.id and the broker's ACL."
)
NO_WAY_TO_ASK = "A daemon has the sensor, so its frame rate and floor show once the broker works."


def examine(path: Path | None, *, show_secret: bool) -> Iterator[Finding]:
    """Without a path: the service's settings, if it is installed, else the defaults."""
    path = path or (installed.SETTINGS if installed.SETTINGS.exists() else None)
    if is_service := installed.is_service_file(path):
        installed.adopt_service_folders()
    service = installed.check_service() if is_service else None
    try:
        config = installed.with_password(load_config(path))
        page = check_page(config.web, show_secret=show_secret)
        if is_service:
            installed.become_service_user()
            load_config(path)  # Its user must be able to read the file too.
    except InputError as error:
        yield Finding("FAULT", "settings", str(error))
        return
    yield Finding("ok", "settings", f"{path or 'the defaults'}, for the box {config.device.id}")
    libraries = check_libraries(kinect=config.source.kind == "kinect", systemd=is_service)
    yield libraries
    yield check_state_folder(state_folder(config))
    if service:
        yield service
    is_serving = service is not None and service.verdict == "ok"
    yield from _check_broker_and_source(config, is_serving, can_look=libraries.verdict == "ok")
    yield page


def _check_broker_and_source(
    config: Config, is_serving: bool, *, can_look: bool
) -> Iterator[Finding]:
    is_kinect = config.source.kind == "kinect"
    with claim() as is_free:
        is_taken = is_serving or (is_kinect and not is_free)
    broker, status = check_broker(config, expect_daemon=is_taken)
    yield broker
    if is_kinect and (found := _check_usb(is_taken)):
        yield found
        if found.verdict == "FAULT":
            return
    if not can_look:
        return
    from depthcount.doctor import sight  # It needs the libraries.

    if status:
        yield from sight.read_status(status, config)
    elif is_taken and broker.verdict == "FAULT":
        yield Finding("note", "frames", NO_WAY_TO_ASK)
    elif is_taken:
        yield Finding("FAULT", "frames", UNHEARD)
    else:
        yield from sight.look(config)


def _check_usb(is_taken: bool) -> Finding | None:
    """Nothing if no Kinect shows, since the attempt to open one says so."""
    fault = faults.usb_fault()
    if fault and not (fault == faults.HELD and is_taken):
        return Finding("FAULT", "usb", fault)
    camera = usb.find_camera()
    return Finding("ok", "usb", f"a Kinect's camera is at {camera.node}") if camera else None
