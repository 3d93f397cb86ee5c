import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def real_data():
    """The folder that holds lab-queue, corridor, overhead and kinect-dump."""
    folder = os.environ.get("DEPTHCOUNT_DATA")
    if not folder:
        pytest.skip("set DEPTHCOUNT_DATA to the folder of real recordings")
    return Path(folder)
