"""One frame in, one result out."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from depthcount.color_watch import ColorWatch
from depthcount.config import Config
from depthcount.counting.camera import Camera, Lens, Pose
from depthcount.counting.counter import Counter
from depthcount.counting.events import Event, occupancy_events
from depthcount.counting.grid import Grid
from depthcount.counting.people import memory
from depthcount.counting.people.census import Edits
from depthcount.counting.people.things import people_points
from depthcount.counting.state import Occupancy, Person, Sight
from depthseg import Blob, Color, Depth, DepthSegmenter, FusionSegmenter, Mask, Segmentation

State = Mapping[str, NDArray[Any]]

GAP = 3.0  # seconds between frames, after which people must be found anew


@dataclass(frozen=True, slots=True)
class Result:
    offset: float
    mask: Mask
    blobs: list[Blob]
    people: list[Person]  # empty while their number is unknown
    events: list[Event]
    occupancy: Occupancy
    sight: Sight
    camera: Camera | None  # None until the floor is known
    warnings: tuple[str, ...]


class Pipeline:
    """Depends only on frames, their times and the settings. Use it from one thread."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._segmenter = DepthSegmenter(fps=config.source.fps)
        self._fusion = FusionSegmenter(by_depth=self._segmenter)
        self._color_watch = ColorWatch()
        self._counter: Counter | None = None
        self._restored: State | None = None
        self._reported = Occupancy(None, None, {})
        self._offset = 0.0
        self._sight_lost = self._relearning = False

    def process(self, depth: Depth, offset: float, color: Color | None = None) -> Result:
        """`offset` is the frame's time in seconds. `color` is used only while fusion is on."""
        seen = self._segment(depth, offset)
        counter = self._counter_for(seen.depth, offset)
        grid = counter.view.grid
        coarse = grid.sample(seen.depth)
        if bump := counter.view.update(coarse, offset):
            self._fusion.reset()
            seen = self._segmenter.segment(depth, offset)
            self._edit(counter.start_afresh(coarse, offset, bump), seen, grid)
        shown, color_warnings = self._with_color(seen, color, offset)
        # Never the fused mask: what colour adds has no depth, or none that stands out.
        foreground = seen.sample()
        occupancy, crossings, edits = counter.count(coarse, foreground, offset)
        self._edit(edits, seen, grid)
        if self._relearning and counter.view.is_steady:
            self._relearn(counter, seen, offset)
        tracks = counter.census.tracker.people if occupancy.people else []
        return Result(
            offset,
            shown.mask,
            shown.blobs(),
            [Person(track.number, track.x, track.y, track.height) for track in tracks],
            [*crossings, *self._report(occupancy, offset)],
            occupancy,
            counter.view.sight,
            counter.view.space.camera if counter.view.space else None,
            (*counter.warnings(offset), *color_warnings),
        )

    def lose_sight(self, offset: float) -> list[Event]:
        """Frames have stopped: every count is unknown until they are back."""
        self._sight_lost = True
        return self._report(Occupancy(None, None, dict.fromkeys(self._config.zones)), offset)

    def reconfigure(self, config: Config) -> None:
        """Take new settings from the next frame on, keeping the background and the people."""
        before, self._config = self._config, config
        self._segmenter.configure(fps=config.source.fps)
        if config.segmentation != before.segmentation:
            self._fusion.forget_color()
            self._color_watch = ColorWatch()
            # A Kinect then changes the lens that its depth is seen through, and so the picture.
            self._relearning |= config.focal_length != before.focal_length
        if self._counter and config.focal_length != before.focal_length:
            self._restored, self._counter = self._counting_state(self._counter), None
        elif self._counter:
            self._counter.reconfigure(config)

    def relearn(self) -> None:
        """Make the next frame the background, except for the people in it."""
        self._relearning = True

    def recalibrate(self) -> None:
        """Look for the floor again in the next frame, and withdraw the warning about a bump."""
        if self._counter:
            self._counter.view.calibration.search_again()
            self._counter.was_bumped = False

    def export_state(self) -> dict[str, NDArray[Any]]:
        """The background, pose and people, fit for `numpy.savez`. Empty before the first frame."""
        counting = self._counting_state(self._counter) if self._counter else self._restored
        if counting is None:
            return {}
        background = self._segmenter.export_state()
        return {**counting, **{f"background.{key}": array for key, array in background.items()}}

    def restore_state(self, state: State) -> None:
        """Carry on from `export_state`. The next frames show who is still there, and whether the
        sensor has moved. Raises ValueError, and changes nothing, if it is no such state."""
        try:
            counting = {key: np.array(state[key], np.float64) for key in ("pose", "people")}
            counting["people"] = counting["people"].reshape(-1, memory.FIELDS)
            counting["pose"] = counting["pose"].reshape(-1, 4)
            counting["bumped"] = np.array(bool(state["bumped"]))
        except (KeyError, ValueError) as error:
            raise ValueError(f"this is not a pipeline's state ({error})") from error
        self._fusion.restore_state({k.removeprefix("background."): state[k] for k in state})
        self._restored, self._counter = counting, None

    def _segment(self, depth: Depth, offset: float) -> Segmentation:
        if self._restored is not None and self._segmenter.background().shape != np.shape(depth):
            self._restored = None
            self._fusion.reset()
        return self._segmenter.segment(depth, offset)

    def _with_color(
        self, seen: Segmentation, color: Color | None, offset: float
    ) -> tuple[Segmentation, tuple[str, ...]]:
        if not self._config.uses_color:
            return seen, ()
        fused = self._fusion.refine(seen, color)
        return fused, self._color_watch.warnings(self._fusion.color_fault, offset)

    def _counter_for(self, depth: Depth, offset: float) -> Counter:
        if self._counter and offset < self._offset:  # The clock started again.
            self._restored, self._counter = self._counting_state(self._counter), None
        if not self._counter:
            self._counter = self._new_counter(depth, offset)
        elif self._sight_lost or offset - self._offset > max(GAP, 2.5 / self._config.source.fps):
            self._counter.interrupt(offset)
        self._offset, self._sight_lost = offset, False
        return self._counter

    def _new_counter(self, depth: Depth, offset: float) -> Counter:
        grid = Grid(Lens(depth.shape[1], depth.shape[0], self._config.focal_length))
        state, self._restored = self._restored, None
        poses = state["pose"].tolist() if state else []
        known = next((Pose(*pose) for *pose, focal in poses if focal == grid.lens.focal), None)
        counter = Counter(
            self._config, grid, lambda: self._segmenter.background(grid.pixels, grid.pixels), known
        )
        if state:
            counter.census.tracker.tracks = memory.from_array(state["people"], offset)
            counter.was_bumped = bool(state["bumped"])
            counter.interrupt(offset)
        return counter

    def _counting_state(self, counter: Counter) -> State:
        found, focal = counter.view.calibration.found, counter.view.grid.lens.focal
        return {
            "pose": np.array([(*astuple(found), focal)] if found else []),
            "people": memory.to_array(counter.census.tracker.kept, self._offset),
            "bumped": np.array(counter.was_bumped),
        }

    def _edit(self, edits: Edits, seen: Segmentation, grid: Grid) -> None:
        if edits.absorb is not None:
            self._segmenter.absorb(grid.spread(edits.absorb) & seen.mask, seen.depth)
        if edits.expose is not None:
            self._segmenter.expose(grid.spread(edits.expose), seen.depth)

    def _relearn(self, counter: Counter, seen: Segmentation, offset: float) -> None:
        grid, people = counter.view.grid, counter.census.tracker.kept
        kept = people_points(counter.scene, people) if counter.scene else np.zeros(grid.shape, bool)
        self._segmenter.absorb(grid.spread(~kept), seen.depth)
        self._fusion.forget_color()
        counter.view.relearn(offset)
        self._relearning = False

    def _report(self, occupancy: Occupancy, offset: float) -> list[Event]:
        before, self._reported = self._reported, occupancy
        return list(occupancy_events(before, occupancy, offset))
