"""Runs a case in a process of its own, since libraries choose their instructions as they load."""

import os
import pickle
import re
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np

from depthcount.errors import InputError, RunError
from depthcount.evaluation.speed.plan import Case, Plan
from depthcount.evaluation.speed.timings import Timings

_WIDE = re.compile("AVX|FMA|F16C|FP16|X86_V[34]")
_ONE_THREAD = {"OPENCV_FOR_THREADS_NUM": "1", "OPENBLAS_NUM_THREADS": "1"}


def run_case(case: Case, plan: Plan) -> list[Timings]:
    variables = _ONE_THREAD | (narrow_variables() if case is Case.NARROW else {})
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((case, plan)),
        stdout=subprocess.PIPE,
        env={**os.environ, **variables},
        process_group=0,  # Ctrl-C reaches only this process, which then ends that one.
    )
    if done.returncode:
        raise RunError(
            f"The case {case} ended with status {done.returncode}. "
            "If memory ran out, stop other programs, or leave the case out."
        )
    outcome: list[Timings] | InputError = pickle.loads(done.stdout)
    if isinstance(outcome, InputError):
        raise outcome
    return outcome


def narrow_variables() -> dict[str, str]:
    """Hold every library to SSE4.2, whose 128 bits are as wide as a small board's NEON."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser()
    in_numpy = np.show_config(mode="dicts")["SIMD Extensions"].get("found", ())
    in_opencv = re.findall(r"\*([\w.-]+)(?: |$)", cv2.getCPUFeaturesLine())
    return {
        "NUMBA_CPU_NAME": "x86-64-v2",
        "NUMBA_CPU_FEATURES": "",
        "NUMBA_CACHE_DIR": str(cache / "depthcount" / "narrow-kernels"),
        "NPY_DISABLE_CPU_FEATURES": ",".join(filter(_WIDE.match, in_numpy)),
        "OPENBLAS_CORETYPE": "NEHALEM",
        "OPENCV_CPU_DISABLE": ",".join(filter(_WIDE.match, in_opencv)),
        "OPENCV_IPP": "sse42",
        "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX,-AVX2,-AVX512F,-AVX512VL,-AVX_Fast_Unaligned_Load",
    }


def _time_on_one_core(case: Case, plan: Plan) -> list[Timings] | InputError:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    from depthcount.evaluation.speed.cases import time_case

    try:
        return time_case(case, plan)
    except InputError as error:
        return error


if __name__ == "__main__":
    pickle.dump(_time_on_one_core(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
