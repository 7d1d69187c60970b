"""Request bodies that are long, slow, or never arrive."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings
from django.core.exceptions import BadRequest

Receive = Callable[[], Awaitable[Mapping[str, Any]]]

# A client shows a refusal only if it could finish sending. Beyond this it is cut off instead.
MOST_DISCARDED_BYTES = 64 * 1024 * 1024


class Body:
    """The part of `wsgi.input` that Django uses. Made on the event loop, and read in a thread."""

    def __init__(self, receive: Receive, length: int) -> None:
        self.receive = receive
        self.loop = asyncio.get_running_loop()
        self.awaited = length
        self.arrived = bytearray()
        self.is_lost = False

    async def gather(self, size: int) -> None:
        """Until `size` bytes are at hand, all have come, or the client is given up."""
        try:
            async with asyncio.timeout(settings.BODY_PATIENCE_SECONDS):
                while self.awaited > 0 and len(self.arrived) < size and not self.is_lost:
                    message = await self.receive()
                    self.arrived += message.get("body", b"")
                    self.awaited -= len(message.get("body", b""))
                    self.is_lost = self.awaited > 0 and not message.get("more_body")
        except TimeoutError:
            self.is_lost = True

    async def discard_rest(self) -> None:
        while 0 < self.awaited <= MOST_DISCARDED_BYTES and not self.is_lost:
            self.arrived.clear()
            await self.gather(settings.MAX_VISITOR_BODY_SIZE)

    def read(self, size: int) -> bytes:
        # A piece at a time, so that a long upload is patient for as long as it keeps coming.
        while self.awaited > 0 and len(self.arrived) < size and not self.is_lost:
            piece = min(size, len(self.arrived) + settings.MAX_VISITOR_BODY_SIZE)
            asyncio.run_coroutine_threadsafe(self.gather(piece), self.loop).result()
        if self.is_lost:
            raise BadRequest("The body broke off.")
        chunk = bytes(self.arrived[:size])
        del self.arrived[:size]
        return chunk

    def readline(self, size: int) -> bytes:
        line, end, rest = self.read(size).partition(b"\n")
        self.arrived[:0] = rest
        return line + end
