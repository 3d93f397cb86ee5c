"""A fresh Debian under a real systemd, in namespaces of its own.

It shares only the network: for apt and pip, and for the test's broker on loopback.
"""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from support.processes import children
from support.system import output_of, program, run_for_long
from support.waiting import PATIENCE, wait_until

TARGET = "[Unit]\nRequires=basic.target\nWants=dbus.service depthcount.service\n"
# These would act on the kernel, which belongs to the host.
MASKED = ("binfmt", "modules-load", "sysctl", "udevd", "udev-trigger", "random-seed", "pstore")
VARIABLES = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"}
BOOT = """
set -e
mount --make-rprivate /
mount --bind "$1" "$1"
cd "$1"
shift
while [ $# -gt 0 ]; do mkdir -p ".$2"; mount --bind -o ro "$1" ".$2"; shift 2; done
mount -t proc proc proc
mount --bind -o ro proc/sys proc/sys
mount -t sysfs -o ro sysfs sys
mount -t cgroup2 cgroup2 sys/fs/cgroup
mount -t tmpfs -o mode=755 tmpfs dev
mount -t tmpfs -o mode=755 tmpfs run
for device in null zero full random urandom; do cp -a /dev/$device dev/; done
mkdir -p dev/bus/usb dev/shm old
pivot_root . old
umount --lazy /old
mount --make-rshared /  # Credentials need it. The host is no peer, as all was made private first.
exec setpriv --bounding-set=-sys_boot,-sys_module,-sys_time,-sys_rawio \
    env container=test /lib/systemd/systemd --unit=test.target
"""


def build_root(root, suite, packages=()):
    if os.geteuid() != 0:
        pytest.skip("needs root, to run a systemd of its own")
    included = ",".join(["systemd", "dbus", *packages])
    debootstrap = program("debootstrap", "debootstrap")
    run_for_long(debootstrap, "--variant=minbase", f"--include={included}", suite, root)
    # Reach the archives as the host does, and do not wait for the disk.
    (root / "etc/apt/apt.conf.d/50host").write_text(output_of("apt-config", "dump", "Acquire"))
    shutil.copy("/etc/ssl/certs/ca-certificates.crt", root / "etc/host-authorities.pem")
    (root / "etc/pip.conf").write_text("[global]\ncert = /etc/host-authorities.pem\n")
    (root / "etc/dpkg/dpkg.cfg.d/unsafe").write_text("force-unsafe-io\n")
    (root / "etc/hosts").write_text("127.0.0.1 localhost\n")
    units = root / "etc/systemd/system"
    (units / "test.target").write_text(TARGET)
    for name in MASKED:
        (units / f"systemd-{name}.service").symlink_to("/dev/null")


@contextmanager
def booted(root, shared=None):
    """`shared` maps the host's folders to where they show, read-only."""
    mounts = [path for pair in (shared or {}).items() for path in pair]
    unshare = ("unshare", "--mount", "--pid", "--cgroup", "--uts", "--ipc", "--kill-child")
    with _cgroup() as cgroup:
        enter = ("sh", "-c", 'echo $$ >"$0" && exec "$@"', cgroup / "cgroup.procs")
        command = [*enter, *unshare, "sh", "-c", BOOT, "boot", root, *mounts]
        with subprocess.Popen(command, env=VARIABLES, stdin=subprocess.DEVNULL) as launcher:
            try:
                yield Machine(root, launcher)
            finally:
                launcher.kill()


@contextmanager
def _cgroup():
    mounted = output_of("findmnt", "--noheadings", "--types", "cgroup2", "--output", "TARGET")
    cgroup = Path(tempfile.mkdtemp(prefix="depthcount-test-", dir=mounted.split()[0]))
    try:
        yield cgroup
    finally:
        (cgroup / "cgroup.kill").write_text("1")
        wait_until(lambda: "populated 0" in (cgroup / "cgroup.events").read_text())
        for folder, _, _ in os.walk(cgroup, topdown=False):
            Path(folder).rmdir()


class Machine:
    def __init__(self, root, launcher):
        self.root = root
        wait_until(lambda: children(launcher.pid) or launcher.poll() is not None)
        assert launcher.poll() is None, "the namespaces could not be made"
        self._systemd = children(launcher.pid)[0]
        wait_until(lambda: self._is_systemd() or launcher.poll() is not None)
        assert launcher.poll() is None, "systemd did not start"
        wait_until(lambda: self.attempt("systemctl", "is-active", "test.target").returncode == 0)

    def _is_systemd(self):
        with suppress(OSError):
            return Path(f"/proc/{self._systemd}/comm").read_text() == "systemd\n"

    def attempt(self, *command, **options):
        return subprocess.run(
            ["nsenter", "--target", str(self._systemd), "--all", *map(str, command)],
            **({"input": ""} | options),
            capture_output=True,
            text=True,
            env=VARIABLES,
            timeout=10 * PATIENCE,
        )

    def run(self, *command, **options):
        done = self.attempt(*command, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def write(self, path, text):
        file = self.root / path.removeprefix("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def service(self, fact):
        return self.run("systemctl", "show", "--value", "--property", fact, "depthcount").strip()

    def journal(self, *options):
        return self.run("journalctl", "--unit", "depthcount", "--no-pager", "--quiet", *options)
