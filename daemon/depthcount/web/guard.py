"""Applies the rules of access to every request, and tells browsers to be strict."""

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from depthcount.control.requests import LARGEST_PAYLOAD
from depthcount.web.access import Access
from depthcount.web.files import static_file

TICKET_LIFE = 30 * 86400  # s
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_PUBLIC = ("/static/base.css", "/static/icon.svg")  # for the form that asks for the secret


def refusal(status: int, error: str) -> web.Response:
    return web.json_response({"ok": False, "error": error}, status=status)


def guard(access: Access) -> Middleware:
    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            early = _answer_at_the_door(request, access)
            response = await handler(request) if early is None else early
        except web.HTTPRequestEntityTooLarge:
            response = refusal(413, f"the request is over {LARGEST_PAYLOAD} bytes; send less")
        except web.HTTPClientError as error:
            response = refusal(error.status, f"{error.reason}; see docs/page.md for the addresses")
        response.headers.update(HEADERS)
        return response

    return guarded


def _answer_at_the_door(request: web.Request, access: Access) -> web.Response | None:
    opens_page = request.method == "GET" and request.path == "/"
    if objection := access.objection(request.headers, opens_page=opens_page):
        return refusal(403, objection)
    if opens_page and access.secret and access.admits(request.query.get("secret", "")):
        return _welcome(request, access)
    bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
    if request.path in _PUBLIC or access.admits(bearer, request.cookies.get(_cookie(request), "")):
        return None
    response = (
        static_file("locked.html", status=401)
        if opens_page
        else refusal(401, "this needs the page's secret; send `Authorization: Bearer <secret>`")
    )
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _welcome(request: web.Request, access: Access) -> web.Response:
    """Swaps the link's secret for a cookie, which also takes it out of the address bar."""
    response = web.Response(status=303, headers={"Location": "./"})
    response.set_cookie(
        _cookie(request), access.ticket, max_age=TICKET_LIFE, httponly=True, samesite="Lax"
    )
    return response


def _cookie(request: web.Request) -> str:
    """Browsers share cookies between a host's ports, and one host may run two daemons."""
    return f"depthcount-{request.get_extra_info('sockname', ('', 0))[1]}"
