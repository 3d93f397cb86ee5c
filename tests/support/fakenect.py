import sysconfig
from pathlib import Path

import pytest

LIBRARIES = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH") or "")


def fakenect_environment(dump):
    """Variables under which the real binding plays a dump. Skips the test where it cannot."""
    pytest.importorskip("freenect", reason="needs the extra `box`")
    fake = LIBRARIES / "fakenect/libfreenect.so.0.5"
    if not fake.exists():
        pytest.skip("needs fakenect, from Debian's package libfreenect0.5")
    return {"FAKENECT_PATH": str(dump), "LD_PRELOAD": f"{fake}:{LIBRARIES / fake.name}"}
