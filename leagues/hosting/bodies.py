"""Request bodies that are too long, or that never arrive.

granian waits for a body without end, and the wait cannot be interrupted. Each phone that leaves
the Wi-Fi in mid-request therefore holds one of a worker's threads for good.
"""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterable
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

logger = logging.getLogger(__name__)

# Longer than the 5.5 s within which granian takes a second exit for a crash loop.
PATIENCE_SECONDS = 8
# A client shows a refusal only if it could finish sending. Beyond this it is cut off instead.
MOST_DISCARDED_BYTES = 64 * 1024 * 1024

_waiting_since: dict[int, float] = {}


class Body:
    """The part of `wsgi.input` that Django uses."""

    def __init__(self, source: InputStream, length: int) -> None:
        self.source = source
        self.left = length

    def read(self, size: int) -> bytes:
        return self._receive(self.source.read, size)

    def readline(self, size: int) -> bytes:
        return self._receive(self.source.readline, size)

    def discard_rest(self) -> None:
        while 0 < self.left <= MOST_DISCARDED_BYTES and self.read(min(self.left, 64 * 1024)):
            pass

    def _receive(self, read: Callable[[int], bytes], size: int) -> bytes:
        _waiting_since[threading.get_ident()] = time.monotonic()
        try:
            chunk = read(size)
        finally:
            del _waiting_since[threading.get_ident()]
        self.left -= len(chunk)
        return chunk


def watched(application: WSGIApplication, threads: int) -> WSGIApplication:
    threading.Thread(target=_exit_when_all_are_stuck, args=[threads], daemon=True).start()

    def watching(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        length = int(environ.get("CONTENT_LENGTH") or 0)
        if not length:
            return application(environ, start_response)
        body = environ["wsgi.input"] = Body(environ["wsgi.input"], length)
        response = application(environ, start_response)
        body.discard_rest()
        return response

    return watching


def _exit_when_all_are_stuck(threads: int) -> None:
    """No work is under way then, and the supervisor starts a fresh worker."""
    while True:
        time.sleep(1)
        overdue = time.monotonic() - PATIENCE_SECONDS
        if sum(since < overdue for since in _waiting_since.copy().values()) >= threads:
            logger.warning("Every thread is waiting for a silent client. Restarting this worker.")
            os._exit(1)
