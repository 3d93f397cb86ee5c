"""What a running daemon says of itself."""

from typing import Literal

from pydantic import BaseModel, Field

LEAST_FPS = 10


class Status(BaseModel):
    state: str
    warnings: list[str] = []
    fps: float = 0
    mount: dict[Literal["height", "pitch", "roll"], float] | None = Field(None, min_length=3)

    @property
    def is_settled(self) -> bool:
        """One that was sent with the first frame after a start or an unplug has no rate yet."""
        if self.state in ("starting", "calibrating"):
            return False
        return self.state in ("no_sensor", "paused") or self.fps >= LEAST_FPS
