"""One frame in, one result out."""

from dataclasses import dataclass

from depthcount.config import Config
from depthcount.counting.camera import Camera
from depthcount.counting.events import Event, OccupancyEvent
from depthcount.counting.state import Occupancy, Person, Sight
from depthseg import Blob, Color, Depth, DepthSegmenter, Mask, find_blobs

PERSON_AREA = 0.12  # m², facing the sensor


@dataclass(frozen=True, slots=True)
class Result:
    offset: float
    mask: Mask
    blobs: list[Blob]
    people: list[Person]
    events: list[Event]
    occupancy: Occupancy
    sight: Sight
    camera: Camera | None
    warnings: tuple[str, ...]


class Pipeline:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._segmenter = DepthSegmenter(fps=config.source.fps)
        self._count: int | None = None

    def process(self, depth: Depth, offset: float, color: Color | None = None) -> Result:
        mask = self._segmenter.apply(depth, offset=offset)
        blobs = find_blobs(mask, depth)
        focal = self._config.focal_length * depth.shape[1] / 640
        count = sum(b.area * ((b.distance or 0) / focal) ** 2 >= PERSON_AREA for b in blobs)
        occupancy = Occupancy(count, bool(blobs), dict.fromkeys(self._config.zones))
        events = self._report(count, offset)
        return Result(offset, mask, blobs, [], events, occupancy, "running", None, ())

    def lose_sight(self, offset: float) -> list[Event]:
        """Frames have stopped: every count is unknown until they are back."""
        return self._report(None, offset)

    def _report(self, count: int | None, offset: float) -> list[Event]:
        if count == self._count:
            return []
        self._count = count
        return [OccupancyEvent(offset, None, count, None if count is None else count > 0)]
