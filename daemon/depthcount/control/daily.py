"""When a room's daily reset falls."""

from datetime import datetime, time, timedelta

from depthcount.control.counts import RoomCount


def take_due_reset(room: RoomCount, reset_at: str | None, local: datetime) -> bool:
    """True once a day. By dates, so that an hour that is skipped or repeated gives one reset."""
    if not reset_at:
        room.last_reset = None
        return False
    due = datetime.combine(local.date(), time.fromisoformat(reset_at))
    due -= timedelta(days=due > local)
    last = datetime.fromisoformat(room.last_reset) if room.last_reset else None
    if not last or last.time() != due.time():
        last = due
    elif due <= last <= due + timedelta(days=1):  # Any further, and the clock had been wrong.
        return False
    room.last_reset = due.isoformat(timespec="minutes")
    return due > last
