"""Runs the WSGI application behind granian's ASGI interface.

granian's own WSGI interface has one queue for everyone, holds a thread for good when a phone
leaves in mid-request, and blanks a header with a byte beyond ASCII, as in another site's cookie.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest

from leagues.hosting.bodies import Body, Receive
from leagues.hosting.checks import SharedChecks
from leagues.hosting.lanes import Lane, lane_for
from leagues.web.cache import SHARED_PAGES, Pages
from leagues.web.middleware import refuse

Message = Mapping[str, Any]


class Gateway:
    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        self.threads = {lane: ThreadPoolExecutor(lane.value, lane.name) for lane in Lane}
        self.pages, self.checks = Pages(), SharedChecks()

    async def __call__(
        self, scope: Message, receive: Receive, send: Callable[[Message], Awaitable[None]]
    ) -> None:
        environ = _environ(scope)
        environ[SHARED_PAGES], lane = self.pages, lane_for(environ)
        # A download's stamp takes longer to check, and would keep the others waiting.
        if lane is Lane.VISITORS and (kept := await self._from_memory(environ)):
            for message in kept:
                await send(message)
            return
        body = environ["wsgi.input"] = Body(receive, int(environ.get("CONTENT_LENGTH") or 0))
        # A longer body is waited for only once the application has seen who sends it.
        if 0 < body.awaited <= settings.MAX_VISITOR_BODY_SIZE:
            await body.gather(body.awaited)
        if not body.is_lost:
            answer = await asyncio.get_running_loop().run_in_executor(
                self.threads[lane], _answer, self.application, environ
            )
        if body.is_lost:
            answer = _answer(_timed_out, environ)
        await body.discard_rest()
        for message in answer:
            await send(message)

    async def _from_memory(self, environ: WSGIEnvironment) -> list[Message] | None:
        """A cached page needs no thread, and none of Django's request and response."""
        page = self.pages.find(environ)
        if not page or "CONTENT_LENGTH" in environ or not await self.checks.holds(page.stamp):
            return None
        reply = page.reply(environ)
        return [
            {"type": "http.response.start", "status": reply.status, "headers": reply.raw_headers},
            {"type": "http.response.body", "body": reply.body},
        ]


def _environ(scope: Message) -> WSGIEnvironment:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for name, raw in scope["headers"]:
        if b"_" in name:  # It could pass for the header with a hyphen that a proxy sets.
            continue
        key, value = name.decode().upper().replace("-", "_"), raw.decode("latin-1")
        if key not in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            key = f"HTTP_{key}"
            if key in environ:
                value = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") + value
        environ[key] = value
    return environ


def _answer(application: WSGIApplication, environ: WSGIEnvironment) -> list[Message]:
    """Made whole, so that a slow reader holds no thread."""
    head: dict[str, Any] = {"type": "http.response.start"}

    def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Any:
        head["status"] = int(status[:3])
        head["headers"] = [
            (name.encode(), value.strip().encode("latin-1")) for name, value in headers
        ]

    response = application(environ, start_response)
    try:
        return [head, {"type": "http.response.body", "body": b"".join(response)}]
    finally:
        if hasattr(response, "close"):
            response.close()


def _timed_out(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    message = "The request did not arrive whole, and nothing was saved. Send it again."
    response = refuse(WSGIRequest(environ), 408, "request_timeout", message)
    start_response("408 Request Timeout", [*response.items(), ("Connection", "close")])
    return [response.content]
