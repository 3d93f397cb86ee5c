import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.waiting import PATIENCE

CHECKOUT = Path(__file__).parents[2]
DEPTHCOUNT = Path(sys.executable).with_name("depthcount")
UNIT = (CHECKOUT / "systemd/depthcount.service").read_text()
TUNING = dict(re.findall(r"(\w+_(?:NUM|THREADS|MAX))=(\d+)", UNIT))  # the unit's variables


def program(name, package):
    """A system program's path. Skips the test where it is missing."""
    path = shutil.which(name, path=os.environ["PATH"] + ":/usr/sbin")
    return path or pytest.skip(f"needs {name}, from Debian's package {package}")


def attempt(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=3 * PATIENCE, **options)


def output_of(*command, **options):
    done = attempt(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run_for_long(*command, **options):
    """With no time limit, and with the output left to pytest."""
    subprocess.run(command, check=True, **options)


def copy_of_checkout(folder):
    """Without what git ignores, so that nothing built here can stand in for a step."""
    patterns = (CHECKOUT / ".gitignore").read_text().replace("/\n", "\n").split()
    return shutil.copytree(CHECKOUT, folder, ignore=shutil.ignore_patterns(*patterns))
