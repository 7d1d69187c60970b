"""Checking the stamps of cached pages for a whole crowd at once."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from django.db import Error, connection

from leagues.web.stamps import Queries, Stamp, read


class SharedChecks:
    """Readers who arrive during one check share the next.

    So each is answered from a query that began after their request, as if they had made it alone.
    """

    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1, "checks")
        self.waiting: dict[Queries, list[asyncio.Future[str | None]]] = defaultdict(list)
        self.checking: asyncio.Task[None] | None = None

    async def holds(self, stamp: Stamp) -> bool:
        loop = asyncio.get_running_loop()
        seen: asyncio.Future[str | None] = loop.create_future()
        self.waiting[stamp.queries].append(seen)
        if not self.checking:
            self.checking = loop.create_task(self._check())
        return await seen == stamp.seen

    async def _check(self) -> None:
        batch, self.waiting = self.waiting, defaultdict(list)
        loop, found = asyncio.get_running_loop(), {}
        try:
            found = await loop.run_in_executor(self.thread, _read_all, batch)
        finally:
            for queries, readers in batch.items():
                for seen in readers:
                    if not seen.cancelled():
                        seen.set_result(found.get(queries))
            self.checking = loop.create_task(self._check()) if self.waiting else None


def _read_all(batch: Iterable[Queries]) -> dict[Queries, str]:
    try:
        return {queries: read(queries) for queries in batch}
    except Error:
        # The readers go on to the application, which tries for itself and reports an outage.
        connection.close()
        return {}
