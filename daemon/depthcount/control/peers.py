"""What other boxes say about themselves, as far as rooms need it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pydantic import BaseModel, Field, ValidationError

from depthcount.config.doors import Door
from depthcount.control.counts import Totals

LARGEST_STATE = 1_000_000  # bytes
PATIENCE = 30.0  # s for which a door may be missing without a warning, as in a restart


class _Line(BaseModel):
    entered: int = Field(alias="in", ge=0, lt=2**53, strict=True)
    left: int = Field(alias="out", ge=0, lt=2**53, strict=True)


class PeerState(BaseModel):
    epoch: str = Field(max_length=128)
    people: int | None = 0
    lines: dict[str, _Line] = {}

    def totals(self, line: str) -> Totals:
        return {"in": self.lines[line].entered, "out": self.lines[line].left}


@dataclass
class Peer:
    online: bool = False
    state: PeerState | None = None

    def hear(self, topic: str, payload: bytes) -> None:
        if topic == "availability":
            self.online = payload == b"online"
            return
        try:
            self.state = PeerState.model_validate_json(payload[:LARGEST_STATE])
        except ValidationError:
            self.state = None

    @property
    def is_heard(self) -> bool:
        return self.online and self.state is not None

    def watches(self, line: str) -> bool:
        state = self.state
        return bool(self.online and state and state.people is not None and line in state.lines)


class Absences:
    """Says why a room is unknown, where no other box would: a misspelt door looks like this."""

    def __init__(self) -> None:
        self.warnings: tuple[str, ...] = ()  # replaced, never changed, so any thread may read it
        self._since: dict[str, float] = {}

    def note(self, doors: Iterable[Door], peers: Mapping[str, Peer], seconds: float) -> None:
        found = filter(None, (_absence(door, peers[door.box]) for door in doors))
        self._since = {text: self._since.get(text, seconds) for text in found}
        self.warnings = tuple(text for text, at in self._since.items() if seconds - at >= PATIENCE)


def _absence(door: Door, peer: Peer) -> str | None:
    if not (peer.online and peer.state):
        return (
            f"A room's count is unknown, because the box {door.box} is not heard. Check that it is "
            "online, its id in the room's doors, and the broker's access list."
        )
    if door.line not in peer.state.lines:
        return (
            f"A room's count is unknown, because the box {door.box} has no line {door.line}. "
            "Draw the line, or correct the room's doors."
        )
    return None
