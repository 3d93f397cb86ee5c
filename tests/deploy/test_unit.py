import re

import pytest

from support.system import DEPTHCOUNT, UNIT, attempt, output_of, program


@pytest.fixture
def unit(tmp_path):
    unit = tmp_path / "depthcount.service"
    unit.write_text(re.sub(r"(?<=ExecStart=)\S+", str(DEPTHCOUNT), UNIT))
    return unit


def test_systemd_finds_no_fault_in_the_unit(unit):
    done = attempt(program("systemd-analyze", "systemd"), "verify", "--recursive-errors=no", unit)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


def test_its_exposure_is_at_most_2_5(unit):
    analyze = program("systemd-analyze", "systemd")
    report = output_of(analyze, "security", "--offline=true", "--threshold=25", unit)
    print(report.splitlines()[-1])
