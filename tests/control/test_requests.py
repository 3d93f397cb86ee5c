import pytest

from depthcount.control.documents import merged
from depthcount.control.requests import SET, RefusedError, Request, parse


@pytest.mark.parametrize(
    ("topic", "payload", "expected"),
    [
        (SET, '{"mask": {}, "request_id": 7}', Request(SET, {"mask": {}}, 7)),
        (f"{SET}/mask.interval", "2.5", Request(SET, {"mask": {"interval": 2.5}})),
        (f"{SET}/source.depth_format", "raw", Request(SET, {"source": {"depth_format": "raw"}})),
        (f"{SET}/rooms.a.reset_at", "03:00", Request(SET, {"rooms": {"a": {"reset_at": "03:00"}}})),
        (f"{SET}/zones.Küche Süd", "null", Request(SET, {"zones": {"Küche Süd": None}})),
        ("command/pause", "", Request("pause")),
        ("command/relearn", "PRESS", Request("relearn")),
        ("command/set_paused", "false", Request("resume")),
    ],
)
def test_a_request_is_read(topic, payload, expected):
    assert parse(topic, payload.encode()) == expected


@pytest.mark.parametrize(
    ("topic", "payload", "cause"),
    [
        (SET, b" " * 64_001, "over 64 kB"),
        (SET, b"[" * 60_000, "nested"),
        (SET, b'{"a":' * 9 + b"1" + b"}" * 9, "nested"),
        (f"{SET}/{'a.' * 100}a", b"1", "nested"),
        (SET, b'{"mask": {"interval": NaN}}', "NaN is not a number"),
        (f"{SET}/mask.interval", b"-Infinity", "Infinity is not a number"),
        (f"{SET}/mask.interval", b"", "empty"),
        (SET, b"\xff", "UTF-8"),
        (SET, b'{"\\ud800": 1}', "not valid JSON"),
        (SET, b"[]", "must be a JSON object"),
        (SET, b'{"request_id": [1]}', "request_id must be"),
        ("command/explode", b"", "no such command"),
        ("command/pause", b'{"for": 5}', "takes no arguments"),
        ("command/set_paused", b"1", "true or false"),
        ("command/set_room", b'{"room": "a", "people": true}', "whole number"),
        ("command/set_room", b'{"room": "a", "people": -1}', "whole number"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_is_refused_with_its_cause(topic, payload, cause):
    with pytest.raises(RefusedError, match=cause):
        parse(topic, payload)


@pytest.mark.parametrize(
    ("target", "patch", "expected"),
    [
        ({"a": {"b": "c"}}, {"a": {"b": "d", "c": None}}, {"a": {"b": "d"}}),
        ({"a": [{"b": "c"}]}, {"a": [1]}, {"a": [1]}),
        ({"a": "b", "b": "c"}, {"a": None}, {"b": "c"}),
        ({}, {"a": {"bb": {"ccc": None}}}, {"a": {"bb": {}}}),
    ],
)
def test_examples_from_rfc_7396(target, patch, expected):
    assert merged(target, patch) == expected
