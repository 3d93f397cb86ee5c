"""Where requests from any thread wait for the frame loop."""

from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from queue import Full, Queue
from time import monotonic

from depthcount.control.requests import Answer, RefusedError, Request, answer, parse

MOST_WAITING = 64
LOOP_SHARE = 0.2  # of the loop's time that requests may take
BURST = 0.02  # s that they may take at once, if they have not for a while


def _promise() -> Future[Answer]:
    future: Future[Answer] = Future()
    future.set_running_or_notify_cancel()  # So a caller who gives up cannot cancel it.
    return future


@dataclass(frozen=True)
class Ticket:
    topic: str
    request: Request
    answered: Future[Answer] = field(default_factory=_promise)

    def answer(self, error: str | None = None, **details: object) -> None:
        self.answered.set_result(answer(self.topic, self.request.request_id, error) | details)


class Desk:
    def __init__(self) -> None:
        self._waiting: Queue[Ticket] = Queue(MOST_WAITING)
        self._earned_at = float("-inf")  # when the time spent so far will have been earned

    def submit(self, topic: str, payload: bytes) -> Future[Answer]:
        """Never waits or raises. The answer comes once the request is in force and saved."""
        try:
            ticket, error = Ticket(topic, parse(topic, payload)), None
            self._waiting.put_nowait(ticket)
        except RefusedError as refusal:
            ticket, error = Ticket(topic, Request("", {}, refusal.request_id)), str(refusal)
        except Full:
            error = "too many requests are waiting; send it again in a moment"
        if error:
            ticket.answer(error)
        return ticket.answered

    def take(self) -> Iterator[Ticket]:
        """For the loop, between frames. Stops early when requests have had their share."""
        while not self._waiting.empty() and self._earned_at - monotonic() < BURST / LOOP_SHARE:
            began = monotonic()
            yield self._waiting.get_nowait()
            self._earned_at = max(self._earned_at, began) + (monotonic() - began) / LOOP_SHARE
