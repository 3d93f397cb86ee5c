"""Starting a process in disguise, and what /proc says of one."""

import re
import sys
from contextlib import suppress
from pathlib import Path


def in_place_of_depthcount(script):
    """A wrapper that runs a Python script with the arguments of the command that follows it."""
    swap = 'python=$0 script=$1; shift 2; exec "$python" "$script" "$@"'
    return "sh", "-c", swap, sys.executable, script


def is_gone(pid):
    try:
        return "State:\tZ" in Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return True


def children(pid):
    """Zombies too."""
    found = []
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            if f"\nPPid:\t{pid}\n" in status.read_text():
                found.append(int(status.parent.name))
    return found


def megabytes(pid, measure):
    """`measure` is a line of smaps_rollup, such as Pss or Anonymous."""
    rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
    return int(re.search(rf"^{measure}: +(\d+)", rollup, re.MULTILINE)[1]) * 1024 / 1e6


def count_of(pid, folder):
    """Threads for `task`, and file handles for `fd`."""
    return len(list(Path(f"/proc/{pid}/{folder}").iterdir()))
