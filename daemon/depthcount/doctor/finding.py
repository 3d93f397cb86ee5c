"""What one check found."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAULT"]
    subject: str
    text: str  # for a fault: its cause, then its cure

    def __str__(self) -> str:
        first, *rest = self.text.splitlines()
        return "\n".join(
            [f"{self.verdict:6}{self.subject:11}{first}", *(17 * " " + r for r in rest)]
        )
