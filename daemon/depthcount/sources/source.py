"""What the frame loop asks of a source."""

from dataclasses import dataclass
from typing import Protocol

from depthseg import Color, Depth

REGISTERED_FOCAL_LENGTH = 525.0  # of depth that is registered to the Kinect's colour camera


@dataclass(frozen=True, slots=True)
class Frame:
    depth: Depth
    offset: float  # seconds since the source's first frame; never steps back
    color: Color | None = None


class Source(Protocol):
    @property
    def fault(self) -> str | None:
        """Why no frames come and what to do about it, or None while all is well."""

    @property
    def dropped(self) -> int:
        """Frames that were skipped because a newer one was ready."""

    def read(self, timeout: float) -> Frame | None:
        """The newest unread frame, or None after `timeout`. Raises EOFError at a final end."""

    def close(self) -> None: ...
