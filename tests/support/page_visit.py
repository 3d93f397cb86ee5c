"""Asks of the set-up page what a browser would, without one."""

from contextlib import suppress

from support.http import fetch
from support.waiting import wait_until

PATHS = ("/", "/api/overview", "/api/plan", "/api/form", "/api/footfall", "/api/settings.toml")


def visit_page(port, pictures):
    def is_up():
        with suppress(ConnectionRefusedError):
            return fetch(port, "/healthz")

    wait_until(is_up)
    assert {fetch(port, path).status for path in PATHS} == {200}
    shown = ""
    for _ in range(pictures):
        shown = wait_until(lambda last=shown: fetch(port, f"/api/frame?after={last}").json)["id"]
