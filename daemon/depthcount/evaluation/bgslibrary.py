"""The papers' other rivals, from BGSLibrary. They need the optional `pybgs`."""

import os
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from depthcount.errors import RunError
from depthcount.evaluation.baselines import Grey, cleaned
from depthseg import Mask

CLASSES = {
    "PBAS": "PixelBasedAdaptiveSegmenter",
    "ViBe": "ViBe",
    "SOM": "LBAdaptiveSOM",
    "Stauffer": "LBMixtureOfGaussians",
}


def is_installed() -> bool:
    return find_spec("pybgs") is not None


class Rival:
    def __init__(self, name: str) -> None:
        try:
            import pybgs
        except ImportError as error:
            raise RunError(
                f"pybgs is installed but does not load: {error}. Build it again, or uninstall it."
            ) from error
        with _muffled():
            self._model = getattr(pybgs, CLASSES[name])()

    def cleaned_mask(self, picture: Grey) -> Mask:
        three = cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR) if picture.ndim == 2 else picture.copy()
        return cleaned(np.ascontiguousarray(np.atleast_3d(self._model.apply(three))[..., 0]))

    def __del__(self) -> None:
        with _muffled():
            self._model = None


@contextmanager
def _muffled() -> Iterator[None]:
    """As a model comes and goes, it prints to standard output, and writes to ./config."""
    results = os.dup(1)
    with TemporaryDirectory() as scratch, chdir(scratch), Path(os.devnull).open("w") as nowhere:
        Path("config").mkdir()
        os.dup2(nowhere.fileno(), 1)
        try:
            yield
        finally:
            os.dup2(results, 1)
            os.close(results)
