"""The page's addresses."""

import asyncio

from aiohttp import web

from depthcount.web.box import Box
from depthcount.web.feed import Feed
from depthcount.web.files import static_file
from depthcount.web.guard import refusal
from depthcount.web.overview import hours, overview
from depthcount.web.plan import PlanMaker
from depthcount.web.settings import as_toml, form

ANSWER_WAIT = 20.0  # s
HEALTHY = ("running", "paused")


class Routes:
    def __init__(self, box: Box) -> None:
        self._box = box
        self._feed = Feed(box)
        self._plans = PlanMaker(box)

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._file),
            web.get("/static/{name}", self._file),
            web.get("/healthz", self._health),
            web.get("/api/state", self._state),
            web.get("/api/overview", self._overview),
            web.get("/api/frame", self._frame),
            web.get("/api/plan", self._plan),
            web.get("/api/footfall", self._footfall),
            web.get("/api/form", self._form),
            web.get("/api/settings.toml", self._toml),
            web.post("/api/{topic:(?:config/set|command/).*}", self._request),
        ]

    async def _file(self, request: web.Request) -> web.Response:
        return static_file(request.match_info.get("name", "index.html"))

    async def _health(self, _: web.Request) -> web.Response:
        status = self._box.status()
        is_well = status["state"] in HEALTHY and not self._box.is_stuck()
        return web.json_response(status, status=200 if is_well else 503)

    async def _state(self, _: web.Request) -> web.Response:
        return web.json_response(self._box.state())

    async def _overview(self, _: web.Request) -> web.Response:
        return web.json_response(overview(self._box))

    async def _frame(self, request: web.Request) -> web.Response:
        return web.json_response(body=await self._feed.after(request.query.get("after")))

    async def _plan(self, _: web.Request) -> web.Response:
        return web.json_response(self._plans.current())

    async def _footfall(self, _: web.Request) -> web.Response:
        return web.json_response(hours(await asyncio.to_thread(self._box.footfall_today)))

    async def _form(self, _: web.Request) -> web.Response:
        return web.json_response(form(self._box.config(), self._box.origins()))

    async def _toml(self, _: web.Request) -> web.Response:
        return web.Response(text=as_toml(self._box.config()))

    async def _request(self, request: web.Request) -> web.Response:
        answered = self._box.submit(request.match_info["topic"], await request.read())
        try:
            answer = await asyncio.wait_for(asyncio.wrap_future(answered), ANSWER_WAIT)
        except TimeoutError:
            return refusal(504, "the daemon is busy and will do this later; do not send it again")
        return web.json_response(answer, status=200 if answer["ok"] else 400)
