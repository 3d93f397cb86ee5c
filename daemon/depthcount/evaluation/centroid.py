"""The peer for counts: the usual OpenCV pipeline, and a tracker of its blobs' centroids.

To be fair to it, it is told the true mount, judges size and distance in metres, predicts motion,
waits out short gaps, keeps out of ignored areas, and has a dead band round each line.
"""

from dataclasses import dataclass, field
from itertools import count

import numpy as np

from depthcount.config import Config
from depthcount.counting.camera import Camera, Floats
from depthcount.counting.events import CrossingEvent
from depthcount.counting.state import Occupancy
from depthcount.evaluation.baselines import UsualPipeline, to_8_bit
from depthcount.evaluation.counts.areas import metres_inside
from depthcount.sources.simulator.scene import line_coordinates
from depthseg import Depth

PERSON_AREA = 0.1  # m², facing the sensor
REACH = 0.8  # metres from where a track is expected
PATIENCE = 0.5  # seconds that a track outlives its blob
DEAD_BAND = 0.15  # metres on each side of a line


@dataclass
class _Track:
    number: int
    place: Floats  # floor x, y and height of the centroid
    seen: float
    velocity: Floats = field(default_factory=lambda: np.zeros(3))
    sides: dict[str, tuple[bool, float]] = field(default_factory=dict)  # inside, and until when

    def expected_at(self, offset: float) -> Floats:
        return self.place + self.velocity * (offset - self.seen)

    def move(self, place: Floats, offset: float) -> None:
        self.velocity += 0.3 * ((place - self.place) / (offset - self.seen) - self.velocity)
        self.place, self.seen = place, offset


class CentroidCounter:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._lines = {name: line.model_dump(by_alias=True) for name, line in config.lines.items()}
        self._blobs = UsualPipeline()
        self._tracks: list[_Track] = []
        self._numbers = count(1)

    def process(
        self, depth: Depth, offset: float, camera: Camera
    ) -> tuple[Occupancy, list[CrossingEvent]]:
        places = self._centroids(depth, camera)
        self._follow(places, offset)
        zones = {
            name: sum(metres_inside(zone, *track.place[:2]) >= 0 for track in self._tracks)
            for name, zone in self._config.zones.items()
        }
        crossings = [event for track in self._tracks for event in self._crossings(track)]
        return Occupancy(len(self._tracks), bool(places), zones), crossings

    def _centroids(self, depth: Depth, camera: Camera) -> list[Floats]:
        blobs, places = self._blobs.process(to_8_bit(depth)), []
        for (left, top, width, height, area), centre in zip(
            blobs.stats, blobs.centroids, strict=True
        ):
            box = np.s_[top : top + height : 2, left : left + width : 2]
            readings = depth[box][(blobs.mask[box] > 0) & (depth[box] > 0)]
            metres = float(np.median(readings)) / 1000 if readings.size else 0.0
            # MOG2 marks the whole of its first frame.
            if area < depth.size and area * (metres / camera.lens.focal) ** 2 >= PERSON_AREA:
                places.append(camera.to_floor(centre[0], centre[1], metres))
        ignored = self._config.ignore.values()
        return [at for at in places if all(metres_inside(area, *at[:2]) < 0 for area in ignored)]

    def _follow(self, places: list[Floats], offset: float) -> None:
        """Nearest pairs first."""
        pairs = sorted(
            (float(np.hypot(*(place - track.expected_at(offset))[:2])), which, index)
            for which, track in enumerate(self._tracks)
            for index, place in enumerate(places)
        )
        unclaimed = dict(enumerate(places))
        for gap, which, index in pairs:
            if gap <= REACH and index in unclaimed and self._tracks[which].seen < offset:
                self._tracks[which].move(unclaimed.pop(index), offset)
        self._tracks = [track for track in self._tracks if offset - track.seen <= PATIENCE]
        self._tracks += [_Track(next(self._numbers), at, offset) for at in unclaimed.values()]

    def _crossings(self, track: _Track) -> list[CrossingEvent]:
        events = []
        for name, line in self._lines.items():
            along, beyond = map(float, line_coordinates(track.place[:2], line))
            if abs(beyond) < DEAD_BAND:
                continue
            inside = beyond > 0
            was_inside, until = track.sides.get(name, (inside, track.seen))
            track.sides[name] = inside, track.seen
            if inside != was_inside and 0 <= along <= 1:
                moment, height = (until + track.seen) / 2, float(track.place[2])
                events.append(
                    CrossingEvent(moment, name, "in" if inside else "out", track.number, height)
                )
        return events
