import socket
from urllib.parse import quote

import pytest

from depthcount.config import Config
from depthcount.mqtt.embedded import LOOPBACK
from depthcount.web.routes import Routes
from support.waiting import PATIENCE, wait_until

SECRET = "a+long&odd/secret%"
BEARER = f"Bearer {SECRET}"


def test_nothing_is_served_without_the_secret(open_page):
    box = open_page(secret=SECRET)
    paths = [route.path for route in Routes(box.window).table() if "{" not in route.path]
    for path in [*paths, "/static/main.js"]:
        assert box.fetch(path, Authorization=BEARER).status == 200, path
        assert box.fetch(path).status == 401, path
        assert box.fetch(path, Authorization=BEARER[:-1]).status == 401, path
    assert box.fetch("/?secret=%C3%BC").status == 401
    assert box.fetch("/api/command/pause", b"").status == 401
    box.see()
    assert box.status["state"] == "running"


def test_the_link_gives_a_cookie_that_is_not_the_secret(open_page):
    box = open_page(secret=SECRET)
    welcome = box.fetch(f"/?secret={quote(SECRET)}", Sec_Fetch_Site="cross-site")
    cookie, *rules = welcome.headers["Set-Cookie"].split("; ")
    assert welcome.status == 303
    assert "odd" not in cookie
    assert {"HttpOnly", "SameSite=Lax"} <= set(rules)
    assert box.fetch("/api/state", Cookie=cookie, Host="hall.test").status == 200
    assert box.fetch("/api/state", Cookie=cookie[:-1]).status == 401
    assert box.fetch("/api/state", Cookie=cookie, Origin="http://other.test").status == 403


@pytest.mark.parametrize("kept_as", ["file", "credential"])
def test_the_secret_may_be_kept_in_a_file(open_page, tmp_path, monkeypatch, kept_as):
    file = tmp_path / "web_secret"
    file.write_text(SECRET + "\r\n", encoding="utf-8-sig")
    if kept_as == "credential":
        monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path))
    box = open_page(secret_file=file if kept_as == "file" else None)
    assert box.fetch("/api/state").status == 401
    assert box.fetch("/api/state", Authorization=BEARER).status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Host": "localhost.other.test", "Origin": "http://localhost.other.test"},
        {"Host": "[broken"},
        {"Origin": "http://other.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site"},
    ],
)
def test_other_sites_can_neither_read_nor_send(open_page, headers):
    box = open_page()
    assert box.fetch("/api/frame", **headers).status == 403
    assert box.fetch("/api/command/pause", b"", **headers).status == 403
    box.see()
    assert box.status["state"] == "running"


@pytest.mark.parametrize("host", ["localhost:9000", "127.0.0.1", "[::1]:8580"])
def test_a_tunnel_to_loopback_works(open_page, host):
    assert open_page().fetch("/api/state", Host=host, Origin=f"http://{host}").status == 200


def test_excess_size_and_broken_requests_are_refused_without_a_word_in_the_log(open_page, caplog):
    box = open_page()
    too_much = b" " * 64_001
    assert box.fetch("/api/config/set", too_much).status == 413
    assert box.fetch("/api/config/set", iter([too_much])).status == 413  # no length given
    assert box.fetch("/api/state", Filler="x" * 10_000).status == 400
    assert box.fetch("/static/..%2Fpage.py").status == 404
    assert box.fetch("/api/command/pause").status == 405
    with socket.create_connection((LOOPBACK, box.port), PATIENCE) as visitor:
        visitor.sendall(b"not HTTP\r\n\r\n")
        assert b" 400 " in visitor.recv(100)
    assert not [record for record in caplog.records if record.exc_info]


def test_no_request_reads_or_changes_the_access(open_page):
    box = open_page(secret=SECRET)
    for patch in ({"secret": SECRET}, {"secret": None}, {"port": box.port}, {"host": "::"}, None):
        assert "cannot be changed remotely" in box.ask("config/set", {"web": patch})["error"]
    paths = ("/api/overview", "/api/form", "/api/settings.toml")
    told = [box.fetch(path, Authorization=BEARER).body.decode() for path in paths]
    for text in (*told, *box.retained.values()):
        assert SECRET not in text
        assert "web" not in text


@pytest.mark.parametrize(
    ("web", "cure"),
    [
        ({"host": "0.0.0.0"}, "set web.secret"),
        ({"secret_file": "/dev/null"}, "16 to 256 characters"),
        ({"secret_file": "absent"}, "check its path"),
    ],
)
def test_the_page_stays_off_rather_than_open(open_page, web, cure):
    box = open_page(wait=False, **web)
    (warning,) = wait_until(lambda: box.see() or box.status["warnings"])
    assert cure in warning
    assert box.status["state"] == "running"
    with pytest.raises(ConnectionRefusedError):
        box.fetch("/")


def test_a_short_secret_is_a_fault_in_the_settings():
    with pytest.raises(ValueError, match="16 to 256 characters"):
        Config.model_validate({"web": {"secret": "1234"}})
