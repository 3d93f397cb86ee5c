"""Counts people, frame by frame, from depth and its foreground on the grid."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from depthcount.config import Config
from depthcount.counting import advice
from depthcount.counting.camera import Pose
from depthcount.counting.coverage import FARTHEST, NEAREST
from depthcount.counting.events import CrossingEvent
from depthcount.counting.grid import Flags, Grid, Space
from depthcount.counting.layout import Layout
from depthcount.counting.people.bodies import find_bodies
from depthcount.counting.people.census import Census, Edits
from depthcount.counting.people.hair import restore_heads
from depthcount.counting.people.identity import is_sure
from depthcount.counting.people.peaks import lift
from depthcount.counting.people.scene import Scene
from depthcount.counting.people.stillness import Stillness
from depthcount.counting.state import Occupancy
from depthcount.counting.view.bump import Bump
from depthcount.counting.view.viewpoint import Viewpoint
from depthseg import Depth

MOTION_AREA = 0.01  # m²; the outline that a cat sweeps in a moment
MOTION_HOLD = 1.5  # seconds
BUMP_HOLD = 2.5  # seconds for which counts stand while the pose is found again


class Counted(NamedTuple):
    occupancy: Occupancy
    crossings: list[CrossingEvent]
    edits: Edits


class Counter:
    def __init__(
        self, config: Config, grid: Grid, background: Callable[[], Depth], known: Pose | None
    ) -> None:
        self._config = config
        self.view = Viewpoint(grid, config.mount, background, known)
        self.census = Census(grid.shape)
        self.scene: Scene | None = None
        self.was_bumped = False
        self._layout: Layout | None = None
        self._stillness = Stillness(grid.shape)
        self._last = Occupancy(None, None, {})
        self._interrupted = False
        self._motion_at = self._known_at = self._out_of_range_at = -inf

    def reconfigure(self, config: Config) -> None:
        before, self._config = self._config, config
        self.view.remount(config.mount)
        self.was_bumped &= (before.zones, before.lines) == (config.zones, config.lines)

    def interrupt(self, offset: float) -> None:
        """Frames were missed."""
        self._interrupted, self._known_at = True, -inf
        self.view.interrupt(offset)

    def count(self, depth: Depth, foreground: Flags, offset: float) -> Counted:
        """Call `view.update` first."""
        if not self.view.is_steady:
            self._interrupted = True
            return Counted(self._while_unsure(offset), [], Edits())
        layout = self._current_layout()
        self.view.blindness.update(depth, foreground, offset)
        moved = self._stillness.moved if self._stillness.update(depth, foreground, offset) else None
        if not layout:
            if moved is not None:
                self._note_motion(self.view.grid.areas(depth[moved & foreground]).sum(), offset)
            return Counted(self._while_unsure(offset), [], Edits())
        tracker, min_height = self.census.tracker, self._config.people.min_height
        if self._interrupted:
            tracker.resume(offset)
            self._interrupted = False
        self.scene = scene = self._scene(depth, foreground, offset, layout)
        if moved is not None:
            self._note_motion(scene.bodies.cloud.area_of(moved), offset)
        gone = tracker.update(scene, min_height)
        edits = self.census.look_around(scene, min_height)
        crossings = layout.lines.update(filter(is_sure, tracker.people), gone)
        return Counted(self._occupancy(layout, offset), crossings, edits)

    def start_afresh(self, depth: Depth, offset: float, bump: Bump) -> Edits:
        """The background has just been learnt anew from `depth`."""
        self.view.restart(offset)
        self.was_bumped = self.was_bumped or self._layout is not None
        self._stillness = Stillness(depth.shape)
        if not (layout := self._current_layout(moved=True)):
            self.census.tracker.tracks = []
            return Edits()
        scene = self._scene(depth, depth < 0, offset, layout)
        return self.census.carry_over(scene, bump, self._config.people.min_height)

    def warnings(self, offset: float) -> tuple[str, ...]:
        return (
            *advice.view_warnings(self.view, self._layout, offset),
            *[advice.BUMPED] * self.was_bumped,
            *[advice.OUT_OF_RANGE] * (offset - self._out_of_range_at < advice.LINGER),
        )

    def _current_layout(self, *, moved: bool = False) -> Layout | None:
        space, before = self.view.space, self._layout
        if not space:
            self._layout = None
        elif not before or before.space is not space or before.config is not self._config:
            if before and before.space is not space and not moved:
                self._shift_tracks(before.space, space)
            self._layout = Layout(self._config, space, before)
            zones = self._layout.zones
            self.view.blindness.place_zones(space, self.view.room, zones.names, zones.outlines)
        return self._layout

    def _shift_tracks(self, old: Space, new: Space) -> None:
        """The sensor stayed where it was, but its pose is now better known."""
        for track in self.census.tracker.tracks:
            seen = old.camera.to_picture((track.x, track.y, track.height))
            track.move_to(*new.camera.to_floor(*seen).tolist())

    def _note_motion(self, area: float, offset: float) -> None:
        if area >= MOTION_AREA:
            self._motion_at = offset

    def _scene(self, depth: Depth, foreground: Flags, offset: float, layout: Layout) -> Scene:
        still = self._stillness.seconds
        cloud = layout.without_ignored(lift(layout.space, depth, foreground))
        bodies = find_bodies(cloud, depth, foreground, still)
        room = self.view.room
        bodies.all[:] = restore_heads(bodies.all, layout.space, depth, room)
        return Scene(offset, layout.space, depth, foreground, room, still, bodies)

    def _occupancy(self, layout: Layout, offset: float) -> Occupancy:
        people, blind = self.census.tracker.people, self.view.blindness.blind
        counts = layout.zones.update(people, offset)
        if self.view.sight != "running":
            return self._while_unsure(offset)
        for person in people:
            distance = layout.space.pose.distance_to(person.x, person.y, person.height)
            if not NEAREST <= distance <= FARTHEST:
                self._out_of_range_at = offset
        zones = {
            name: None if name in blind or name in layout.unseen else count
            for name, count in counts.items()
        }
        total = None if None in blind and not people else len(people)
        self._last = Occupancy(total, offset - self._motion_at < MOTION_HOLD, zones)
        self._known_at = offset
        return self._last

    def _while_unsure(self, offset: float) -> Occupancy:
        sight, zones = self.view.sight, self._config.zones
        if sight == "calibrating" and offset - self._known_at < BUMP_HOLD:
            last = self._last
            return Occupancy(last.people, last.motion, {z: last.zones.get(z) for z in zones})
        self._known_at = -inf
        motion = offset - self._motion_at < MOTION_HOLD if sight == "no_floor" else None
        return Occupancy(None, motion, dict.fromkeys(zones))
