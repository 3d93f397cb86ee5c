"""What other boxes say about themselves, as far as rooms need it."""

from dataclasses import dataclass

from pydantic import BaseModel, Field, ValidationError

from depthcount.control.counts import Totals

LARGEST_STATE = 1_000_000  # bytes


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

    def watches(self, line: str) -> bool:
        state = self.state
        return bool(self.online and state and state.people is not None and line in state.lines)
