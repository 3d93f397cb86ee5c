"""The one way in which this project compiles a kernel."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

import numba

P = ParamSpec("P")
R = TypeVar("R")

# NaN and infinity keep their meaning; the rest lets LLVM vectorise divisions and sums.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile on first call, and cache on disk.

    The cache misses changes in other files, so keep a kernel and its callees together.
    """
    try:
        compiled = numba.njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:  # No cache folder is writable: compile at every start.
        compiled = numba.njit(**_OPTIONS)(function)
    return cast(Callable[P, R], compiled)
