"""Counts rooms from the changes in their doors' totals."""

from datetime import datetime

from depthcount.config import Config
from depthcount.config.doors import Door
from depthcount.control.counts import Counts, Direction, RoomCount, Totals
from depthcount.control.daily import take_due_reset
from depthcount.control.peers import Absences, Peer
from depthcount.counting.state import Occupancy

REMEMBERED_EPOCHS = 4  # A box whose disk failed may come back under an earlier one.
OVERTAKING = 2.0  # s by which one box's exit may arrive before another box's entry
STEADY = 10.0  # s for which the view must disagree before it corrects the count


class Rooms:
    """Changes `counts.rooms` and `counts.doors`."""

    def __init__(self, counts: Counts, config: Config) -> None:
        self.absences = Absences()
        self._counts = counts
        self._peers: dict[str, Peer] = {}
        self._view = Occupancy(None, None, {})
        self._doubts: dict[str, tuple[tuple[int, int], float]] = {}  # what, and since when
        self.reconfigure(config)

    def reconfigure(self, config: Config) -> None:
        counts, self._config = self._counts, config
        self._doors = {name: config.doors_of(name) for name in config.rooms}
        self._foreign = {
            door.address: door
            for doors in self._doors.values()
            for door in doors
            if door.box != config.device.id
        }
        counts.rooms = {name: counts.rooms.get(name, RoomCount()) for name in config.rooms}
        counts.doors = {address: counts.doors.get(address, {}) for address in self._foreign}
        self._peers = {d.box: self._peers.get(d.box, Peer()) for d in self._foreign.values()}
        self._doubts = {}
        self._read_doors()

    @property
    def people(self) -> dict[str, int | None]:
        return {
            name: max(room.balance, 0) if self._is_watched(name) else None
            for name, room in self._counts.rooms.items()
        }

    def set(self, room: str, people: int) -> None:
        count = self._counts.rooms[room]
        count.balance, count.before_reset = people, 0

    def see(self, view: Occupancy) -> None:
        self._view = view

    def cross(self, line: str, direction: Direction) -> None:
        self._pass(f"{self._config.device.id}/{line}", 1 if direction == "in" else -1)

    def hear(self, box: str, topic: str, payload: bytes) -> None:
        if box in self._peers:
            was_heard = self._peers[box].is_heard
            self._peers[box].hear(topic, payload)
            self._read_doors(late=not was_heard)

    def lose_peers(self) -> None:
        self._peers = {box: Peer() for box in self._peers}

    def tick(self, seconds: float, local: datetime) -> None:
        """`seconds` is a steady clock's reading, and `local` the wall clock's."""
        for name, room in self._counts.rooms.items():
            self._reset_if_due(name, room, local)
            self._correct(name, room, seconds)
        self.absences.note(self._foreign.values(), self._peers, seconds)

    def _reset_if_due(self, name: str, room: RoomCount, local: datetime) -> None:
        """A box that is not heard may hold passages from before the reset. If it does, only the
        sum of all doors is right, so what the reset takes is kept until that is known."""
        if take_due_reset(room, self._config.rooms[name].reset_at, local):
            room.balance, room.before_reset = 0, room.before_reset + room.balance
        doors = self._doors[name]
        is_blind = not all(self._watches(d) for d in doors if d.address not in self._foreign)
        if is_blind or all(
            self._peers[d.box].is_heard for d in doors if d.address in self._foreign
        ):
            room.before_reset = 0

    def _correct(self, name: str, room: RoomCount, seconds: float) -> None:
        settings = self._config.rooms[name]
        seen = self._view.zones.get(settings.zone) if settings.zone else self._view.people
        if room.balance < 0 and self._is_watched(name):
            better, patience = 0, OVERTAKING
        elif settings.in_view and seen not in (None, room.balance) and self._is_watched(name):
            better, patience = seen or 0, STEADY
        else:
            self._doubts.pop(name, None)
            return
        doubt = (room.balance, better)
        if name not in self._doubts or self._doubts[name][0] != doubt:
            self._doubts[name] = (doubt, seconds)
        if seconds - self._doubts[name][1] >= patience:
            room.balance = better
            del self._doubts[name]

    def _read_doors(self, *, late: bool = False) -> None:
        for address, door in self._foreign.items():
            state = self._peers[door.box].state
            if state and door.line in state.lines:
                readings = self._counts.doors[address]
                if change := _read(readings, state.epoch, state.totals(door.line)):
                    self._pass(address, change, late=late)

    def _pass(self, address: str, people: int, *, late: bool = False) -> None:
        for name, doors in self._doors.items():
            room = self._counts.rooms[name]
            change = sum(door.sign * people for door in doors if door.address == address)
            room.balance += change
            if change and late:
                self.set(name, room.balance + room.before_reset)
            if not any(door.address in self._foreign for door in doors):
                room.balance = max(room.balance, 0)  # One box's crossings come in order.

    def _is_watched(self, room: str) -> bool:
        return all(self._watches(door) for door in self._doors[room])

    def _watches(self, door: Door) -> bool:
        if door.address in self._foreign:
            return self._peers[door.box].watches(door.line)
        return self._view.people is not None


def _read(readings: dict[str, Totals], epoch: str, totals: Totals) -> int:
    """Entries minus exits since the last reading. A new door's past is not the room's."""
    zero: Totals = {"in": 0, "out": 0}
    before = readings.pop(epoch, zero if readings else totals)
    # A broker that was restored from an old copy replays old totals.
    readings[epoch] = now = {way: max(total, before[way]) for way, total in totals.items()}
    if len(readings) > REMEMBERED_EPOCHS:
        del readings[next(iter(readings))]
    return now["in"] - before["in"] - (now["out"] - before["out"])
