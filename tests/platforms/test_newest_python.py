"""CI runs on Debian 12's Python. This runs the same tests on Debian 13's version."""

import os
import shutil

import pytest

from support.system import CHECKOUT, copy_of_checkout, run_for_long


@pytest.mark.acceptance
def test_the_tests_pass_on_python_3_13(tmp_path):
    micromamba = shutil.which("micromamba") or pytest.skip("needs micromamba, for Python 3.13")
    run_for_long(
        *(micromamba, "create", "--quiet", "--yes", "--prefix", tmp_path / "python"),
        *("--override-channels", "--channel", "conda-forge", "python=3.13"),
    )
    clone = copy_of_checkout(tmp_path / "clone")
    if (home_assistant := CHECKOUT / ".venv-home-assistant").exists():
        (clone / home_assistant.name).symlink_to(home_assistant)
    ours = ("PYTHONPATH", "PYTEST_CURRENT_TEST", "MAKEFLAGS", "ARGS")
    variables = {name: value for name, value in os.environ.items() if name not in ours}
    python = f"PYTHON={tmp_path}/python/bin/python3.13"
    run_for_long("make", python, ".venv/.installed-box", "test", cwd=clone, env=variables)
