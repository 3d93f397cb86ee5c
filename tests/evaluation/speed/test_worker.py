import os
import subprocess
import sys

from depthcount.evaluation.speed.worker import narrow_variables

PROBE = """
import cv2, numba, numpy
add = numba.njit(lambda a: a + 1)
add(numpy.ones(99, "f4"))
print(*add.inspect_asm().values())
print(cv2.ipp.getIppVersion(), [one for one in cv2.getCPUFeaturesLine().split() if "?" not in one])
print(numpy.lib.introspect.opt_func_info("add", "float32")["add"]["fff"]["current"])
"""


def test_the_narrow_case_leaves_no_library_its_wide_vectors(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    variables = os.environ | narrow_variables()
    done = subprocess.run([sys.executable, "-c", PROBE], env=variables, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert not any(wide in done.stdout for wide in (b"ymm", b"zmm", b"AVX", b"X86_V3", b"X86_V4"))
