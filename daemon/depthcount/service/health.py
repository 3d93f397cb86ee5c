"""Says how the daemon is doing: on the `status` topic, in the log and to systemd."""

import logging
from collections import deque
from dataclasses import asdict
from importlib.metadata import version
from statistics import fmean
from time import monotonic, time
from typing import Literal

from depthcount.counting.camera import Camera
from depthcount.mqtt.link import Link
from depthcount.mqtt.outbox import Outbox
from depthcount.mqtt.payloads import iso_time, to_json
from depthcount.pipeline import Result
from depthcount.service.keeper import Keeper
from depthcount.service.notifier import Notify
from depthcount.service.pace import Pace
from depthcount.service.sensor import Sensor

log = logging.getLogger(__name__)

BEAT = 0.5  # s between the watchdog's pings, and between looks at the warnings
STATUS_INTERVAL = 30.0
STUCK_AFTER = 30.0  # s without a beat
RECENT_FRAMES = 64


class Health:
    """Only the frame loop calls this, so a wedged loop starves the watchdog."""

    def __init__(
        self,
        outbox: Outbox,
        sensor: Sensor,
        link: Link,
        keeper: Keeper,
        notify: Notify,
        started: str,
    ) -> None:
        self.settings_warnings: tuple[str, ...] = ()
        self._outbox = outbox
        self._sensor = sensor
        self._keeper = keeper
        self._notify = notify
        self._link = link
        self._identity = {"version": version("depthcount"), "started": started}
        self._state = "starting"
        self._sight_warnings: tuple[str, ...] = ()
        self._page_warnings: tuple[str, ...] = ()
        self._camera: Camera | None = None
        self._pace = Pace()
        self._frames: deque[tuple[float, float]] = deque(maxlen=RECENT_FRAMES)
        self._told: tuple[str, tuple[str, ...]] = ("", ())
        self._systemd_line = ""
        self._beat_due = self._status_due = 0.0
        self._tell()

    @property
    def is_stuck(self) -> bool:
        """For other threads, since a wedged loop leaves its last status standing."""
        return monotonic() - self._beat_due > STUCK_AFTER

    def note_frame(self, result: Result, began: float) -> None:
        self._frames.append((began, monotonic() - began))
        self._camera = result.camera
        self._pace.note_frame(began, self._sensor.dropped)
        self._note(result.sight, (*result.warnings, *self._pace.warnings))

    def note_no_sensor(self, fault: str) -> None:
        self._note("no_sensor", (fault,))

    def note_idle(self, state: Literal["paused", "starting"]) -> None:
        self._frames.clear()
        self._note(state, ())

    def note_page_fault(self, fault: str | None) -> None:
        """Safe from the page's thread: the next beat tells of it."""
        self._page_warnings = (fault,) if fault else ()

    def note_progress(self) -> None:
        now = monotonic()
        if now >= self._beat_due:
            self._beat_due = now + BEAT
            self._notify("WATCHDOG=1")
            self._tell()

    def _note(self, state: str, warnings: tuple[str, ...]) -> None:
        self._sight_warnings = warnings
        if state != self._state:
            self._state = state
            self._tell()

    def _tell(self) -> None:
        warnings = (
            *self._sight_warnings,
            *self._link.warnings,
            *self._keeper.warnings,
            *self.settings_warnings,
            *self._page_warnings,
        )
        changed = (self._state, warnings) != self._told
        if changed:
            self._log_news(warnings)
            self._told = (self._state, warnings)
        if changed or monotonic() >= self._status_due:
            self._status_due = monotonic() + STATUS_INTERVAL
            status = {"state": self._state, "time": iso_time(time()), "warnings": warnings}
            self._outbox.retain({"status": to_json(status | self._identity | self._figures())})
        self._tell_systemd(warnings)

    def _tell_systemd(self, warnings: tuple[str, ...]) -> None:
        line = "; ".join(filter(None, (self._state, *warnings, self._link.fault)))
        if line != self._systemd_line:
            self._systemd_line = line
            self._notify("STATUS=" + line.replace("\n", " "))

    def _log_news(self, warnings: tuple[str, ...]) -> None:
        told_state, told_warnings = self._told
        fields = {"DEPTHCOUNT_STATE": self._state}
        if self._state != told_state:
            log.info("status: %s", self._state, extra=fields)
        for warning in warnings:
            if warning not in told_warnings:
                log.warning("%s", warning, extra=fields)

    def _figures(self) -> dict[str, object]:
        frames = self._frames
        span = monotonic() - frames[0][0] if frames else 0
        pose = asdict(self._camera.pose) if self._camera else {}
        return {
            "fps": round((len(frames) - 1) / span, 2) if span else 0,
            "frame_ms": round(1000 * fmean(took for _, took in frames), 2) if frames else None,
            "dropped_frames": self._sensor.dropped,
            "waiting_events": self._keeper.backlog.waiting,
            "dropped_events": self._keeper.backlog.dropped,
            "mount": {key: round(value, 2) or 0.0 for key, value in pose.items()} or None,
        }
