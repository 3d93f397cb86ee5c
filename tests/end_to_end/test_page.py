"""The set-up page, in a real browser."""

import re
import socket
import tomllib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import numpy as np
import pytest
from playwright.sync_api import expect

from depthcount.mqtt.embedded import LOOPBACK, free_port
from support.browser import DESKTOP, PHONE, Visitor, chromium
from support.demo import running_demo
from support.http import fetch
from support.recordings import line_across_passer
from support.waiting import wait_until

SECRET = "0123456789abcdef"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    visitors = []

    def visit(address, device=DESKTOP):
        visitors.append(Visitor(browser, address, device))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.close()
        assert not visitor.errors


@pytest.fixture
def hall(launch, passer):
    """Starts a daemon past which someone keeps walking, and gives its page's address."""

    def hall(web=(), **sections):
        port = free_port()
        launch(**passer | sections, web={"port": port, **dict(web)}).wait_for_log("page is at")
        return f"http://{LOOPBACK}:{port}/"

    return hall


def test_what_is_drawn_in_the_demo_is_counted_and_outlasts_a_restart(visit, tmp_path):
    port = free_port()
    with running_demo(tmp_path, port) as demo:
        user = visit(demo.address)
        user.wait_until_counting()
        user.press("Zone")
        user.tap("picture", (-0.8, 2.0), (0.9, 2.0), (0.9, 4.0), (-1.6, 4.0), (-0.8, 2.0))
        user.wait_for_selection("zone 1")
        user.enter("Name", "Küche")
        expect(user.row("Küche")).to_be_visible()
        user.press("Line")
        user.drag("plan", (-1, 2.2), (1.2, 2.2))

        expect(user.row("line 1")).to_contain_text(re.compile(r"[1-9]\d* in"))
        expect(user.page.locator('#plan .occupied[data-name="Küche"]')).to_be_visible()
        expect(user.page.locator("#events")).to_contain_text("line 1: in")
        expect(user.page.locator("#footfall-totals")).to_contain_text(re.compile(r"[1-9]\d* in"))
        expect(user.page.locator("#picture .person").first).to_contain_text(
            re.compile(r"1\.\d\d m")
        )
        wait_until(lambda: any(event.get("line") == "line 1" for event in demo.events))
        wait_until(lambda: any(e.get("zone") == "Küche" and e["people"] for e in demo.events))
        before = fetch(port, "/api/overview").json["config"]

    expect(user.page.locator("#condition")).to_have_text("No connection")
    expect(user.page.locator("#people")).not_to_have_text(re.compile(r"\d"))
    with running_demo(tmp_path, port) as demo:
        user.wait_until_counting()
        expect(user.row("line 1")).to_contain_text(re.compile(r"[1-9]\d* in"))
        expect(user.page.locator('#picture [data-name="Küche"]')).to_be_visible()
        after = fetch(port, "/api/overview").json["config"]
        assert (after["zones"], after["lines"]) == (before["zones"], before["lines"])
        assert all(url.startswith((demo.address, "data:")) for url in user.asked)


def test_the_demo_takes_another_port_when_its_own_is_in_use(visit, tmp_path):
    with (
        socket.create_server((LOOPBACK, 0)) as squatter,
        running_demo(tmp_path, squatter.getsockname()[1]) as demo,
    ):
        expect(visit(demo.address).page).to_have_title("demo · depthcount")


@pytest.mark.parametrize(("device", "view"), [(DESKTOP, "picture"), (PHONE, "plan")])
def test_places_are_drawn_moved_and_deleted(hall, visit, broker, subscribe, device, view):
    tilted = {"height": 2.5, "pitch": 35, "roll": 0}  # so that the picture holds this floor
    user, seen = visit(hall(mount=tilted), device), subscribe(broker.port)
    user.wait_until_counting()

    def wait_for_corners(*corners):
        def drawn():
            return seen.latest("config").get("ignore", {}).get("ignored 1", {}).get("polygon", [])

        def match():
            return len(drawn()) == len(corners) and np.allclose(drawn(), corners, atol=0.06)

        wait_until(match, drawn)
        user.wait_for_selection("ignored 1")
        expect(user.page.locator(f'#{view} [data-role="corner"]')).to_have_count(len(corners))

    user.press("Ignore")
    user.drag(view, (-1, 2.4), (1, 4.4))
    wait_for_corners((-1, 2.4), (1, 2.4), (1, 4.4), (-1, 4.4))
    user.drag(view, (0, 3.3), (0.2, 3.1))
    wait_for_corners((-0.8, 2.2), (1.2, 2.2), (1.2, 4.2), (-0.8, 4.2))
    user.drag(view, (1.2, 2.2), (0.9, 2.4))
    wait_for_corners((-0.8, 2.2), (0.9, 2.4), (1.2, 4.2), (-0.8, 4.2))
    user.drag(view, (-0.8, 3.2), (-1.3, 3.2))
    wait_for_corners((-1.3, 3.2), (-0.8, 2.2), (0.9, 2.4), (1.2, 4.2), (-0.8, 4.2))

    assert user.page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
    user.press("Delete")
    wait_until(lambda: not seen.latest("config")["ignore"])
    user.press("Line")
    user.tap(view, (-0.7, 3), (0.7, 3))
    expect(user.row("line 1")).to_be_visible()


def test_a_line_is_flipped_renamed_and_warned_of(hall, visit, broker, subscribe):
    places = {"lines.door": line_across_passer(0), "rooms.shop": {"doors": ["-door"]}}
    user, seen = visit(hall(**places)), subscribe(broker.port)
    user.wait_until_counting()
    user.select("door")
    user.enter("Name", "<b>bold</b>")
    expect(user.page.locator("#toast")).to_contain_text("<b>bold</b>: a name cannot hold '<'")
    user.wait_for_selection("door")

    user.page.get_by_label("Name", exact=True).fill("__proto__")
    user.press("Flip direction")
    wait_until(
        lambda: seen.latest("config")["lines"].get("__proto__", {}).get("inside") == [-0.5, 2.5]
    )
    assert list(seen.latest("config")["lines"]) == ["__proto__"]
    assert seen.latest("config")["rooms"]["shop"]["doors"] == ["-__proto__"]

    assert "poor" not in user.row("__proto__").get_attribute("class")
    user.drag("plan", (0, 2.5), (2.3, 1.3))
    expect(user.page.locator("#plan .poor")).to_be_attached()
    expect(user.page.locator("#warnings")).to_contain_text('"__proto__" is too near the edge')


def test_settings_counts_and_pause(hall, visit, broker, subscribe):
    unused = {"from": [-1, 4], "to": [1, 4], "inside": [0, 5]}
    user, seen = visit(hall(**{"lines.door": unused})), subscribe(broker.port)
    user.wait_until_counting()
    user.press("Add room")
    user.enter("Correct count", "7")
    seen.wait_for("rooms/room 1/people", "7")

    user.press("Settings")
    user.enter("Min height", "1.3")
    toml = user.page.get_by_label("TOML")
    expect(toml).to_have_value(re.compile("min_height = 1.3"))
    expect(user.page.locator("label", has_text="Min height")).to_contain_text("changed")
    expect(user.page.locator("label", has_text="Pitch")).to_contain_text("from the file")
    assert tomllib.loads(toml.input_value())["lines"] == {"door": unused}
    user.press("Close")

    user.press("Relearn")
    expect(user.page.locator("#toast")).to_contain_text("relearnt")
    user.press("Pause")
    seen.wait_for_status("paused")
    expect(user.page.locator("#picture .veil")).to_contain_text("Paused")
    is_blank = "c => !c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"
    wait_until(lambda: user.page.locator("canvas").evaluate(is_blank))
    user.press("Resume")
    user.wait_until_counting()


def test_the_secret_is_asked_for_and_a_missing_broker_is_named(hall, visit):
    address = hall(web={"secret": SECRET})
    user = visit(address)
    user.enter("Secret", SECRET)
    user.wait_until_counting()
    expect(user.page.locator("#warnings")).to_contain_text("nothing reaches the broker")
    assert user.page.url == visit(f"{address}?secret={SECRET}").page.url == address


def test_another_site_in_the_same_browser_is_refused(hall, visit, tmp_path):
    address = hall(web={"secret": SECRET})
    page = visit(f"{address}?secret={SECRET}").page
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer((LOOPBACK, 0), files) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        page.goto(f"http://{LOOPBACK}:{site.server_port}/")
        site.shutdown()
    # It shares the host, so the browser sends the cookie along.
    attempt = """([url, method, mode]) => fetch(url, {method, mode, credentials: "include"})
        .then(() => "answered", () => "refused")"""
    assert page.evaluate(attempt, [address + "api/frame", "GET", "cors"]) == "refused"
    assert page.evaluate(attempt, [address + "api/command/pause", "POST", "no-cors"]) == "refused"
    # Requests are obeyed in order, so a pause would be in force by the time of this answer.
    assert page.request.post(address + "api/command/reset_counts").ok
    assert page.request.get(address + "healthz").json()["state"] != "paused"
