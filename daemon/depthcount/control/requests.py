"""Reads a request from its topic and payload, and words the answer."""

import json
from dataclasses import dataclass, field
from typing import Any, NoReturn

from depthcount.config.schema import COMMANDS, MOST_PEOPLE

LARGEST_PAYLOAD = 64_000  # bytes
DEEPEST = 8  # A polygon's corner in a patch is at depth 5.
LONGEST_ID = 128
LONGEST_TOPIC = 256
LONGEST_ERROR = 2000
SET = "config/set"

Answer = dict[str, Any]
RequestId = str | int | None


class RefusedError(Exception):
    """The request changes nothing. The message names the cause and the cure."""

    def __init__(self, message: str, request_id: RequestId = None) -> None:
        super().__init__(message)
        self.request_id = request_id


@dataclass(frozen=True)
class Request:
    action: str  # SET or a command
    body: dict[str, Any] = field(default_factory=dict)  # a merge patch, or a command's arguments
    request_id: RequestId = None


def answer(topic: str, request_id: RequestId, error: str | None = None) -> Answer:
    outcome = {"ok": False, "error": error[:LONGEST_ERROR]} if error else {"ok": True}
    return {**outcome, "request": topic[:LONGEST_TOPIC], "request_id": request_id}


def parse(topic: str, payload: bytes) -> Request:
    """`topic` is `config/set`, `config/set/<dotted.key>` or `command/<name>`."""
    if len(payload) > LARGEST_PAYLOAD or len(topic) > LONGEST_TOPIC:
        raise RefusedError("the request is over 64 kB, or its topic too long; send less at a time")
    try:
        text = payload.decode().strip()
    except UnicodeDecodeError:
        raise RefusedError("the payload is not UTF-8 text; send JSON") from None
    if topic.startswith(SET + "/"):
        return Request(SET, _patch_for(topic.removeprefix(SET + "/"), text))
    body = _json(text) if topic == SET or text[:1] in ("{", "[") else {}
    if not isinstance(body, dict):
        raise RefusedError('the payload must be a JSON object, such as {"mask": {"interval": 10}}')
    request_id = _take_id(body)
    try:
        action = SET if topic == SET else _command(topic.removeprefix("command/"), text, body)
    except RefusedError as refusal:
        raise RefusedError(str(refusal), request_id) from None
    return Request(action, body, request_id)


def _command(name: str, text: str, body: dict[str, Any]) -> str:
    if name == "set_paused":  # for switches, which have one topic for both ways
        if text not in ("true", "false"):
            raise RefusedError("set_paused needs true or false")
        return "pause" if text == "true" else "resume"
    if name not in COMMANDS:
        raise RefusedError(f"no such command; use one of {', '.join(COMMANDS)}")
    if name == "set_room":
        _check_room_count(body)
    elif body:
        raise RefusedError(f"{name} takes no arguments; send nothing, or only a request_id")
    return name


def _check_room_count(body: dict[str, Any]) -> None:
    shape = {key: type(value) for key, value in body.items()}
    if shape != {"room": str, "people": int} or not 0 <= body["people"] <= MOST_PEOPLE:
        raise RefusedError(
            f"set_room needs a name and a whole number from 0 to {MOST_PEOPLE}, "
            'such as {"room": "shop", "people": 3}'
        )


def _take_id(body: dict[str, Any]) -> RequestId:
    request_id: RequestId = body.pop("request_id", None)
    if type(request_id) not in (str, int, type(None)) or len(str(request_id)) > LONGEST_ID:
        raise RefusedError(f"request_id must be text or a whole number, up to {LONGEST_ID} long")
    return request_id


def _patch_for(dotted: str, text: str) -> dict[str, Any]:
    if not text:
        raise RefusedError("the value is empty; send null to restore the default")
    try:
        value = _json(text)
    except _NotJsonError:
        value = text  # Plain text needs no quotes.
    *tables, key = dotted.split(".")
    patch = {key: value}
    for table in reversed(tables):
        patch = {table: patch}
    _check_depth(patch, DEEPEST)
    return patch


class _NotJsonError(RefusedError):
    pass


def _json(text: str) -> Any:
    try:
        value = json.loads(text, parse_constant=_refuse_constant)
        _check_depth(value, DEEPEST)
        json.dumps(value, ensure_ascii=False).encode()  # Half a surrogate pair is no text.
    except RecursionError:
        _refuse_depth()
    except ValueError as error:
        raise _NotJsonError(f"the payload is not valid JSON ({error}); correct it") from None
    return value


def _check_depth(value: object, levels: int) -> None:
    if isinstance(value, dict | list):
        if not levels:
            _refuse_depth()
        for part in value.values() if isinstance(value, dict) else value:
            _check_depth(part, levels - 1)


def _refuse_depth() -> NoReturn:
    raise RefusedError(f"the request is nested over {DEEPEST} deep; no setting is") from None


def _refuse_constant(name: str) -> NoReturn:
    raise RefusedError(f"{name} is not a number that JSON allows; send a finite one")
