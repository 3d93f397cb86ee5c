"""The shipped unit and the installer, in a fresh Debian under a real systemd."""

import json
import platform
import sys
import sysconfig

import pytest

from depthcount.mqtt.embedded import LOOPBACK, free_port
from depthcount.sources.simulator import demo_scene
from support.fakenect import fakenect_environment, write_visit_dump
from support.machine import booted, build_root
from support.system import CHECKOUT, copy_of_checkout
from support.waiting import wait_until

PASSWORD = "p a$s\"w'o\\rd%n`ö"
INSTALL = "/root/my clone/deploy/install"
SETTINGS = "/etc/depthcount/config.toml"
UNIT = "depthcount.service"
# It installs at once, says that it is ready, and then falls over.
BROKEN_COMPILING = "rehearse = on_compiler_progress = None\n"
BORROWED_COMMAND = f"""#!/bin/sh
export PYTHONPATH=/opt/clone/daemon:/opt/clone/segmentation:/opt/packages
export LD_LIBRARY_PATH=/opt/python/lib
exec /opt/python/bin/python3.{sys.version_info.minor} \\
    -c 'from depthcount.cli.app import main; main()' "$@"
"""


@pytest.fixture
def seen(idle_broker, subscribe):
    idle_broker.start_with_login("hall", PASSWORD)
    return subscribe(idle_broker.port, username="hall", password=PASSWORD)


def override(machine, name, *lines):
    text = "\n".join(["[Service]", *lines, ""])
    machine.write(f"/etc/systemd/system/depthcount.service.d/{name}.conf", text)
    machine.run("systemctl", "daemon-reload")
    machine.run("systemctl", "restart", "depthcount")


def plug_in_kinect(machine, seen):
    write_visit_dump(machine.root / "srv/dump")
    variables = fakenect_environment("/srv/dump")
    override(machine, "kinect", *(f"Environment={name}={to}" for name, to in variables.items()))
    seen.wait_for("availability", "online")
    source = {"depth_format": "raw"}
    assert seen.ask("config/set", source=source, lines=demo_scene().settings["lines"])["ok"]


def totals(seen):
    state = seen.latest("state")
    return state["epoch"], state["lines"]["door"]


def count_a_visitor(machine, seen):
    """Then pauses, so that the totals stand still."""
    assert seen.ask("command/resume")["ok"]
    before = totals(seen)[1]["out"]
    wait_until(lambda: totals(seen)[1]["out"] > before, machine.journal)
    assert seen.ask("command/pause")["ok"]
    assert seen.payloads("mask")
    return totals(seen)


def await_new_process(seen, started):
    wait_until(lambda: seen.latest("status")["started"] != started)
    seen.wait_for("availability", "online")


def check_unit(machine):
    verified = machine.attempt("systemd-analyze", "verify", "--recursive-errors=no", UNIT)
    assert (verified.returncode, verified.stdout + verified.stderr) == (0, "")
    print(machine.run("systemd-analyze", "security", "--threshold=25", UNIT).splitlines()[-1])
    machine.run("systemctl", "reload", UNIT)
    wait_until(lambda: "reloaded the settings" in machine.journal(), machine.journal)


def check_sandbox_and_log(machine):
    status = machine.run("cat", f"/proc/{machine.service('MainPID')}/status")
    assert "Uid:\t0\t" not in status
    assert {"Seccomp:\t2", "NoNewPrivs:\t1", "CapBnd:\t" + 16 * "0"} <= set(status.splitlines())
    running = machine.journal("--output=json", "DEPTHCOUNT_STATE=running").splitlines()
    assert json.loads(running[0])["PRIORITY"] == "6"
    assert PASSWORD not in machine.journal("--output=export")


def check_devices(machine):
    """Neither number has a device, so the kernel's answer shows whether the sandbox let it ask."""
    machine.run("mknod", "--mode=660", "/dev/bus/usb/vacant", "c", "189", "1000000")
    machine.run("mknod", "--mode=660", "/dev/vacant", "c", "188", "1000000")
    machine.run("chgrp", "plugdev", "/dev/bus/usb/vacant", "/dev/vacant")
    override(machine, "devices", "ExecStartPre=-/bin/cat /dev/bus/usb/vacant /dev/vacant")
    wait_until(lambda: "cat: /dev/vacant: Operation not permitted" in machine.journal())
    assert "cat: /dev/bus/usb/vacant: No such device" in machine.journal()
    machine.run("rm", "/etc/systemd/system/depthcount.service.d/devices.conf")


def check_watchdog(machine, seen):
    counted, started = count_a_visitor(machine, seen), seen.latest("status")["started"]
    override(machine, "watchdog", "WatchdogSec=10", "RestartSec=0.1")
    await_new_process(seen, started)
    seen.wait_for_status("paused")
    started, heard = seen.latest("status")["started"], len(seen.texts("availability"))
    machine.run("sh", "-c", 'kill -STOP "$0"', machine.service("MainPID"))
    await_new_process(seen, started)
    wait_until(lambda: seen.texts("availability")[heard:][:2] == ["offline", "online"])
    assert "Watchdog timeout" in machine.journal()
    assert "most recent call first" in machine.journal("--priority=err")
    assert totals(seen) == counted


def test_the_unit_counts_and_outlives_a_freeze(tmp_path, idle_broker, seen):
    """The short version: it borrows this Python and its packages in place of installing."""
    fakenect_environment(tmp_path)
    root = tmp_path / "root"
    suite = platform.freedesktop_os_release()["VERSION_CODENAME"]
    build_root(root, suite, ["libfreenect0.5", "python3"])
    shared = {
        sys.base_prefix: "/opt/python",
        sysconfig.get_path("purelib"): "/opt/packages",
        CHECKOUT: "/opt/clone",
    }
    with booted(root, shared) as machine:
        machine.run("useradd", "--system", "--user-group", "depthcount")
        machine.write("/opt/depthcount/current/bin/depthcount", BORROWED_COMMAND).chmod(0o755)
        machine.write("/etc/depthcount/credentials/mqtt_password", PASSWORD + "\n").chmod(0o600)
        mqtt = f'mqtt = {{host = "{LOOPBACK}", port = {idle_broker.port}, username = "hall"}}'
        machine.write(SETTINGS, f'device.id = "hall"\nweb.port = 0\n{mqtt}\n')
        machine.run("cp", "/opt/clone/systemd/depthcount.service", "/etc/systemd/system")
        plug_in_kinect(machine, seen)
        check_watchdog(machine, seen)
        check_unit(machine)
        check_sandbox_and_log(machine)
        check_devices(machine)


def check_first_install(machine, broker, seen):
    page = ("--page-host", LOOPBACK, "--page-port", free_port())
    login = ("--username", "hall", "--password-file", "-")
    place = ("--broker", LOOPBACK, f"--port={broker.port}", "--id", "hall")
    report = machine.run(INSTALL, *place, *login, *page, input=PASSWORD + "\n")
    print(report)
    verdicts = {line[6:17].strip(): line[:6].strip() for line in report.splitlines()}
    fine = dict.fromkeys(["settings", "libraries", "state", "service", "broker", "page"], "ok")
    assert verdicts == fine | {"frames": "FAULT"}
    link = report.split()[-1]
    fetch = "import sys, urllib.request as r; r.build_opener(r.HTTPCookieProcessor).open(input())"
    machine.run("python3", "-c", fetch, input=link)
    assert machine.run("systemctl", "is-enabled", "depthcount") == "enabled\n"
    assert PASSWORD not in machine.run("cat", SETTINGS)
    nobody = ("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups")
    assert machine.attempt(*nobody, "grep", "-r", ".", "/etc/depthcount").stdout == ""
    seen.wait_for_status("no_sensor")


def check_that_nothing_fights_for_the_sensor(machine, seen):
    assert seen.ask("command/resume")["ok"]
    seen.wait_for_status("running")
    refused = machine.attempt("depthcount", "record", "/tmp/clip")
    assert (refused.returncode, "stop depthcount" in refused.stderr) == (1, True), refused.stderr
    print(report := machine.attempt("depthcount", "doctor").stdout)
    assert "No Kinect was found" not in report  # as it would be, had it tried for itself


def installed_files(machine):
    return machine.run("ls", "/opt/depthcount"), machine.run("cat", SETTINGS)


def check_upgrades(machine, seen):
    counted, before = count_a_visitor(machine, seen), installed_files(machine)
    process, started = machine.service("MainPID"), seen.latest("status")["started"]
    refused = machine.attempt(INSTALL, "--port", "70000")
    assert (refused.returncode, "mqtt.port" in refused.stderr) == (2, True), refused.stderr
    assert (machine.service("MainPID"), installed_files(machine)) == (process, before)

    clone = machine.root / "root/my clone"
    compiling = clone / "daemon/depthcount/service/compiling.py"
    sound = compiling.read_text()
    compiling.write_text(BROKEN_COMPILING)
    broken = machine.attempt(INSTALL, "--page-port", "0")
    assert (broken.returncode, "does not run" in broken.stderr) == (1, True), broken.stderr
    await_new_process(seen, started)
    assert (machine.service("ActiveState"), installed_files(machine)) == ("active", before)

    compiling.write_text(sound)
    project = clone / "pyproject.toml"
    project.write_text(project.read_text().replace('\nversion = "', '\nversion = "1!', 1))
    print(machine.run(INSTALL))
    assert seen.wait_for_status("paused")["version"].startswith("1!")
    assert totals(seen) == counted
    assert len(list(machine.root.glob("opt/depthcount/*"))) == 2  # one release, and `current`


def check_removal(machine):
    def left():
        found = machine.run("find", "/etc", "/opt", "/usr/local", "/var", "-name", "*depthcount*")
        return {path for path in found.split() if not path.endswith(".service.d")}

    machine.run(INSTALL, "--uninstall")
    assert machine.service("ActiveState") == "inactive"
    assert left() == {"/etc/depthcount", "/var/lib/depthcount"}
    machine.run(INSTALL, "--purge")
    assert not left()


@pytest.mark.acceptance
@pytest.mark.parametrize("suite", ["bookworm", "trixie"])
def test_from_a_bare_system_to_an_upgraded_service(tmp_path, idle_broker, seen, suite):
    root = tmp_path / "root"
    build_root(root, suite)
    copy_of_checkout(root / "root/my clone")
    with booted(root) as machine:
        check_first_install(machine, idle_broker, seen)
        compiled = set(root.glob("var/cache/depthcount/*/*"))
        plug_in_kinect(machine, seen)
        check_watchdog(machine, seen)
        check_unit(machine)
        check_sandbox_and_log(machine)
        assert set(root.glob("var/cache/depthcount/*/*")) == compiled
        check_that_nothing_fights_for_the_sensor(machine, seen)
        check_devices(machine)
        machine.run("rm", "/etc/systemd/system/depthcount.service.d/watchdog.conf")
        check_upgrades(machine, seen)
        check_removal(machine)
