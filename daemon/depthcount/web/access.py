"""Decides who may use the page."""

import hmac
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlsplit

from depthcount.config.credentials import web_secret
from depthcount.config.schema import Web
from depthcount.errors import InputError


@dataclass(frozen=True)
class Access:
    """Without a secret the page is on loopback, and whoever is on the box may use it."""

    secret: str | None = field(repr=False)

    @property
    def ticket(self) -> str:
        """What a browser keeps in place of the secret, which may be in use elsewhere."""
        return hmac.new(_bytes(self.secret or ""), b"depthcount page", "sha256").hexdigest()

    def admits(self, secret: str, ticket: str = "") -> bool:
        return self.secret is None or _same(secret, self.secret) or _same(ticket, self.ticket)

    def objection(self, headers: Mapping[str, str], *, opens_page: bool) -> str | None:
        """Why this looks like another site working through the user's browser, if it does."""
        host, origin = headers.get("Host", "").lower(), headers.get("Origin")
        # A site that points its own name at the box gets past Origin, but never has the ticket.
        if self.secret is None and not is_loopback(_name_in(host)):
            return "without web.secret the page answers only as localhost; use that name"
        is_foreign = origin is not None and origin not in (f"http://{host}", f"https://{host}")
        is_embedded = headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        if is_foreign or (is_embedded and not opens_page):
            return "other web sites may not use the page; open it at its own address"
        return None


def access_of(web: Web) -> Access:
    """Raises InputError."""
    secret = web_secret(web)
    if secret is None and not is_loopback(web.host):
        raise InputError(
            "web.host is not loopback, so it needs a secret; set web.secret and restart"
        )
    return Access(secret)


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _name_in(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _same(given: str, wanted: str) -> bool:
    return hmac.compare_digest(_bytes(given), _bytes(wanted))


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")
