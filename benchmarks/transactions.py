"""Runs a `kibitz` command, and prints the CPU time of its longest write transaction on SQLite."""

import os
import sys
from time import thread_time
from typing import Any

from django.core.management import execute_from_command_line
from django.db.backends.signals import connection_created


class Stopwatch:
    def __init__(self) -> None:
        self.started: float | None = None
        self.longest = 0.0

    def watch(self, connection: Any, **_: Any) -> None:
        commit = connection.commit

        def timed_commit() -> None:
            commit()
            if self.started is not None:
                self.longest = max(self.longest, thread_time() - self.started)

        connection.commit = timed_commit
        connection.execute_wrappers.append(self.notice_beginning)

    def notice_beginning(self, execute: Any, sql: str, *more: Any) -> Any:
        result = execute(sql, *more)
        if sql.startswith("BEGIN"):
            self.started = thread_time() if sql == "BEGIN IMMEDIATE" else None
        return result


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "leagues.settings")
    stopwatch = Stopwatch()
    connection_created.connect(stopwatch.watch)
    execute_from_command_line(sys.argv)
    print(stopwatch.longest)
