"""Where the set-up page is."""

import socket
from urllib.parse import urlencode

from depthcount.config.schema import Web
from depthcount.doctor.finding import Finding
from depthcount.errors import InputError
from depthcount.web.access import access_of


def check_page(web: Web, *, show_secret: bool) -> Finding:
    if not web.port:
        return Finding("ok", "page", "off")
    try:
        secret = access_of(web).secret
    except InputError as fault:
        return Finding("FAULT", "page", str(fault))
    host = f"{socket.gethostname()}.local" if web.host in ("0.0.0.0", "::") else web.host
    address = f"http://{f'[{host}]' if ':' in host else host}:{web.port}/"
    if not secret:
        return Finding("ok", "page", address)
    rest = "?" + urlencode({"secret": secret}) if show_secret else " (--link adds its secret)"
    return Finding("ok", "page", address + rest)
