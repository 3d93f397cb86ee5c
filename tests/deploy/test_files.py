"""What the installer takes from the clone, and what it refuses before it touches anything."""

import re
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from depthcount.config import load_config
from depthcount.sources.kinect import usb
from support.system import CHECKOUT, attempt

DEPLOY = CHECKOUT / "deploy"


def locked():
    """Each requirement, with the rest of its entry."""
    entries = (DEPLOY / "requirements.lock").read_text().replace("\\\n", "").splitlines()
    parts = [entry.partition("--hash") for entry in entries if not entry.startswith("#")]
    return [(Requirement(requirement), hashes) for requirement, _, hashes in parts]


@pytest.mark.parametrize("python", ["3.11", "3.13"])
def test_the_lock_file_covers_pyproject(python):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    wanted = [
        *project["project"]["dependencies"],
        *project["project"]["optional-dependencies"]["box"],
        *project["build-system"]["requires"],
        *project["dependency-groups"]["build"],
    ]
    box = {"python_version": python, "python_full_version": f"{python}.2"}
    versions = {
        canonicalize_name(pin.name): next(iter(pin.specifier)).version
        for pin, _ in locked()
        if not pin.marker or pin.marker.evaluate(box)
    }
    for requirement in map(Requirement, wanted):
        version = versions.get(canonicalize_name(requirement.name))
        assert version, f"{requirement} is not locked; run `make lock`"
        assert version in requirement.specifier, f"{requirement} has moved; run `make lock`"


def test_the_lock_file_has_hashes_and_names_no_place():
    assert all(hashes for _, hashes in locked())
    assert "/" not in (DEPLOY / "requirements.lock").read_text()


def test_the_udev_rule_names_every_part_of_a_kinect():
    products = re.search(r'idProduct}=="(.*?)"', (DEPLOY / "61-depthcount.rules").read_text())[1]
    assert set(products.split("|")) == {*usb.CAMERAS, *usb.OTHER_PARTS}


def test_the_examples_in_the_template_work_once_uncommented(tmp_path):
    template = (DEPLOY / "config.template.toml").read_text()
    (tmp_path / "all.toml").write_text(re.sub(r"(?m)^# (?=\[|(?!ca_file)\w+ = )", "", template))
    assert not load_config(DEPLOY / "config.template.toml").zones
    config = load_config(tmp_path / "all.toml")
    assert (list(config.zones), list(config.lines), config.mount.pitch) == (["sofa"], ["door"], 40)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--password=hunter2"], "unknown option --password;"),
        (["--broker", "--tls"], "--broker needs a value"),
        (["--password-file", "absent"], "cannot read absent"),
        (["--password-file", "-"], "is empty"),
    ],
)
def test_bad_options_are_refused(tmp_path, options, complaint):
    # Should a refusal ever be missed, --help still ends the run before anything is installed.
    done = attempt(DEPLOY / "install", *options, "--help", input="", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr
    assert "hunter2" not in done.stderr
