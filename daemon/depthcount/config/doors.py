"""How a room names its doors: `door`, `back/door` or `-stairs/door`."""

from typing import NamedTuple

from depthcount.config import names

LONGEST = 130  # characters: a sign, a box, a slash and a line


class Door(NamedTuple):
    box: str
    line: str
    sign: int  # -1 if the line's `in` leads out of the room

    @classmethod
    def parse(cls, text: str, own_box: str) -> "Door":
        box, slash, line = text.removeprefix("-").rpartition("/")
        return cls(box if slash else own_box, line, -1 if text.startswith("-") else 1)

    @property
    def address(self) -> str:
        return f"{self.box}/{self.line}"


def checked_doors(doors: tuple[str, ...]) -> tuple[str, ...]:
    if not doors:
        raise ValueError('a room needs a door; name a line, such as ["door"]')
    for text in doors:
        if len(text) > LONGEST:
            raise ValueError(f"a door's name is too long; use at most {LONGEST} characters")
        door = Door.parse(text, "own")
        names.checked_device_id(door.box)
        names.checked_place_name(door.line)
    return doors
