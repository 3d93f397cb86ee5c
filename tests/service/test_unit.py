import re

from support.system import CHECKOUT, DEPTHCOUNT, attempt, program


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    shipped = (CHECKOUT / "systemd/depthcount.service").read_text()
    unit = tmp_path / "depthcount.service"
    unit.write_text(re.sub(r"(?<=ExecStart=)\S+", str(DEPTHCOUNT), shipped))
    done = attempt(program("systemd-analyze", "systemd"), "verify", "--recursive-errors=no", unit)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")
