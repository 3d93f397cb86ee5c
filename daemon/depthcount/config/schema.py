"""Every setting, with its default, limits and meaning."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Point = tuple[float, float]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Source(Section):
    kind: Literal["kinect", "recording", "simulator"] = "kinect"
    path: Path | None = None
    loop: bool = False
    fps: float = 30
    depth_format: Literal["mm", "raw"] = "mm"
    focal_length: float | None = None


class Mount(Section):
    height: float | None = None
    pitch: float | None = None
    roll: float | None = None


class People(Section):
    min_height: float = 1.0


class Area(Section):
    polygon: tuple[Point, ...]


class Zone(Area):
    on_delay: float = 0
    off_delay: float = 0


class Line(Section):
    start: Point = Field(alias="from")
    end: Point = Field(alias="to")
    inside: Point


class Config(Section):
    source: Source = Source()
    mount: Mount = Mount()
    people: People = People()
    zones: dict[str, Zone] = {}
    lines: dict[str, Line] = {}
    ignore: dict[str, Area] = {}

    @property
    def focal_length(self) -> float:
        """Pixels at a width of 640."""
        return self.source.focal_length or 580
