"""An installed copy works outside the checkout."""

import json
import sys
import sysconfig
from pathlib import Path

import pytest

from support.recordings import write_visit_recording
from support.system import CHECKOUT, output_of, program

PIP = (sys.executable, "-m", "pip", "--quiet")


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    return write_visit_recording(tmp_path_factory.mktemp("visit"))


def wheel(folder):
    output_of(*PIP, "wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT)
    return next(folder.glob("depthcount-*.whl"))


def git_url(_folder):
    program("git", "git")
    if not (CHECKOUT / ".git").exists():
        pytest.skip("needs a git clone, not a copy of the files")
    return f"git+{CHECKOUT.as_uri()}"


def install(package, venv, borrow_dependencies):
    output_of(sys.executable, "-m", "venv", "--without-pip", venv)
    options = ["--no-deps"] if borrow_dependencies else []
    output_of(*PIP, "--python", venv / "bin/python", "install", *options, package)
    if borrow_dependencies:
        # The borrowed folder's own .pth files are not read, so the checkout stays out of reach.
        packages = Path(sysconfig.get_path("purelib", "venv", {"base": venv}))
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))


def test_a_copy_from_git_has_the_command_and_the_page(tmp_path):
    """Only the wheel's copy counts in CI, since each copy compiles every kernel anew."""
    venv = tmp_path / "venv"
    install(git_url(tmp_path), venv, borrow_dependencies=True)
    probe = "from depthcount.web.files import contents; print(*contents())"
    assert "index.html" in output_of(venv / "bin/python", "-c", probe, cwd=tmp_path)
    assert "Count people" in output_of(venv / "bin/depthcount", "--help", cwd=tmp_path)


@pytest.mark.parametrize(
    ("package", "borrow_dependencies"),
    [
        (wheel, True),
        *(pytest.param(each, False, marks=pytest.mark.acceptance) for each in (wheel, git_url)),
    ],
)
def test_an_installed_copy_runs_demo_and_count(tmp_path, visit, package, borrow_dependencies):
    venv = tmp_path / "venv"
    install(package(tmp_path), venv, borrow_dependencies)

    def output(command, *arguments):
        return output_of(venv / "bin" / command, *arguments, cwd=tmp_path)

    assert str(venv) in output("python", "-c", "import depthcount; print(depthcount.__file__)")
    first_event = output("depthcount", "demo", "--seconds", "3").splitlines()[0]
    assert json.loads(first_event)["type"] == "occupancy"
    assert '"occupied": true' in output("depthcount", "count", visit)
