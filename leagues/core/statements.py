"""The few statements behind every save and every cached page.

On PostgreSQL, planning them and the way there and back take longer than running them. So each
connection prepares them once, and several travel together. SQLite runs them one by one.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import psycopg
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import QuerySet

# A connection that answered this lately, and has not been closed since, needs no trial query.
TRUSTED_SECONDS = 1


class Statement(NamedTuple):
    """`sql` is one of a fixed few. A write that finds no row raises `if_none`."""

    sql: str
    parameters: Sequence[object]
    if_none: type[Exception] | None = None


def select_often(sql: str, *parameters: object) -> list[Any]:
    return run_together(Statement(sql, parameters))[0]


def run_together(*statements: Statement) -> list[list[Any]]:
    """The rows of each. They run in order, and each sees what it would see if sent alone."""
    database = connections[DEFAULT_DB_ALIAS]
    return _send(database, _session(database), statements)


def write_soon(sql: str, *parameters: object, if_none: type[Exception] | None = None) -> None:
    """At once, or within `atomic_in_few_trips` just before whatever is sent next."""
    database, statement = connections[DEFAULT_DB_ALIAS], Statement(sql, parameters, if_none)
    session = _session(database)
    if session and session.holds_writes:
        session.held.append(statement)
    else:
        _send(database, session, [statement])


@contextmanager
def atomic_in_few_trips() -> Iterator[None]:
    database: Any = connections[DEFAULT_DB_ALIAS]
    session = _session(database)
    with transaction.atomic():
        if not session or session.holds_writes:
            yield
            return

        def after_held_writes(execute: Callable[..., Any], *query: Any) -> Any:
            _send(database, session, [])
            return execute(*query)

        session.holds_writes = True
        try:
            with database.execute_wrapper(after_held_writes):
                yield
            if not database.needs_rollback:
                _send(database, session, [])
        finally:
            session.holds_writes, session.held = False, []


class Compiled:
    """A `values_list` that is filtered by one value, built once for any such value.

    This uses Django's SQL compiler, which is private: check it when upgrading Django.
    """

    def __init__(self, rows: QuerySet[Any]) -> None:
        self.compiler: Any = rows.query.get_compiler(connection=connection)
        self.sql, (_,) = self.compiler.as_sql()
        self.converters = self.compiler.get_converters([each[0] for each in self.compiler.select])

    def converted(self, rows: list[Any]) -> list[Any]:
        return list(self.compiler.apply_converters(rows, self.converters))


def select_compiled(queries: Sequence[Compiled], value: object) -> list[list[Any]]:
    answers = run_together(*(Statement(query.sql, [value]) for query in queries))
    return [query.converted(rows) for query, rows in zip(queries, answers, strict=True)]


@dataclass
class _Session:
    """What belongs to one connection to PostgreSQL, and goes with it."""

    link: psycopg.Connection[Any]
    is_direct: bool
    calls: dict[str, str] = field(default_factory=dict)
    held: list[Statement] = field(default_factory=list)
    holds_writes: bool = False
    answered_at: float = 0

    def call(self, statement: Statement) -> str:
        if statement.sql not in self.calls:
            name, count = f"kibitz_{len(self.calls)}", len(statement.parameters)
            numbered = statement.sql % tuple(f"${number + 1}" for number in range(count))
            self.link.execute(f"PREPARE {name} AS {numbered}")
            blanks = f"({', '.join(['%s'] * count)})" if count else ""
            self.calls[statement.sql] = f"EXECUTE {name}{blanks}"
        return self.calls[statement.sql]

    def is_surely_open(self) -> bool:
        if time.monotonic() - self.answered_at > TRUSTED_SECONDS:
            return False
        try:
            for _ in ("the server's farewell", "the end of the stream"):
                self.link.pgconn.consume_input()
        except psycopg.Error:
            return False
        return True


def _session(database: Any) -> _Session | None:
    if database.vendor != "postgresql":
        return None
    session: _Session | None = vars(database).get("kibitz_session")
    if session and not database.health_check_done and session.link is database.connection:
        database.health_check_done = session.is_surely_open()
    database.close_if_health_check_failed()
    if not session or session.link is not database.connection:
        database.ensure_connection()
        with database.wrap_database_errors:
            session = _Session(database.connection, _is_direct(database.connection))
        database.kibitz_session = session
    return session if session.is_direct else None


def _is_direct(link: psycopg.Connection[Any]) -> bool:
    """A pooler names a process of its own, and may send a statement where it is not prepared."""
    is_own = link.execute("SELECT pg_backend_pid()").fetchone() == (link.info.backend_pid,)
    return is_own and issubclass(link.cursor_factory, psycopg.ClientCursor)


def _send(database: Any, session: _Session | None, statements: Sequence[Statement]) -> list[Any]:
    if not session:
        with database.cursor() as cursor:
            return [_run_alone(cursor, statement) for statement in statements]
    held, session.held = session.held, []
    if not (batch := [*held, *statements]):
        return []
    with database.wrap_database_errors, database.cursor() as wrapper:
        sql = "; ".join(map(session.call, batch))
        wrapper.execute(sql, [value for each in batch for value in each.parameters])
        session.answered_at, cursor, answers = time.monotonic(), wrapper.cursor, []
        for statement in batch:
            answers.append(_answer(cursor, statement, cursor.rownumber is not None))
            cursor.nextset()
    return answers[len(held) :]


def _run_alone(cursor: Any, statement: Statement) -> list[Any]:
    cursor.execute(statement.sql, statement.parameters)
    return _answer(cursor, statement, cursor.description is not None)


def _answer(cursor: Any, statement: Statement, has_rows: bool) -> list[Any]:
    if statement.if_none and not cursor.rowcount:
        raise statement.if_none
    return list(cursor.fetchall()) if has_rows else []
