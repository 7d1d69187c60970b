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
from psycopg.pq import TransactionStatus

# A connection that answered this lately, and has not been closed since, needs no trial query.
TRUSTED_SECONDS = 1
MOST_KEPT_CURSORS = 50


class Statement(NamedTuple):
    """`sql` is one of a fixed few. A write that finds no row raises `if_none`."""

    sql: str
    parameters: Sequence[object]
    if_none: type[Exception] | None = None


BEGIN = Statement("BEGIN", ())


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
def reading_ahead(sql: str, *parameters: object) -> Iterator[Callable[[], list[Any]]]:
    """Gives a function for the rows of a query that travels with the block's first statement."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    # Connecting is left to that statement, and to whatever handles its errors.
    session: _Session | None = vars(database).get("kibitz_session")
    ahead = _Ahead(Statement(sql, parameters))
    if session:
        session.ahead = ahead
    try:
        yield lambda: select_often(sql, *parameters) if ahead.rows is None else ahead.rows
    finally:
        if session:
            session.ahead = None


@contextmanager
def atomic_in_few_trips() -> Iterator[None]:
    database: Any = connections[DEFAULT_DB_ALIAS]
    session = _session(database)
    with transaction.atomic():
        if not session or session.holds_writes:
            yield
            return

        def after_held_writes(execute: Callable[..., Any], *query: Any) -> Any:
            if not session.is_sending:
                _send(database, session, [])
            return execute(*query)

        if session.link.pgconn.transaction_status == TransactionStatus.IDLE:
            # `_send` begins the transaction. psycopg would make a trip of its own for that.
            session.link.autocommit = True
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
class _Ahead:
    statement: Statement
    rows: list[Any] | None = None


@dataclass
class _Session:
    """What belongs to one connection to PostgreSQL, and goes with it."""

    link: psycopg.Connection[Any]
    is_direct: bool
    prepared: dict[str, str] = field(default_factory=lambda: {BEGIN.sql: BEGIN.sql})
    calls: dict[tuple[str, ...], tuple[str, psycopg.Cursor[Any]]] = field(default_factory=dict)
    held: list[Statement] = field(default_factory=list)
    ahead: _Ahead | None = None
    holds_writes: bool = False
    is_sending: bool = False
    answered_at: float = 0

    def call(self, batch: Sequence[Statement]) -> tuple[str, psycopg.Cursor[Any]]:
        """The SQL for a batch, and a cursor that has learnt its types."""
        if (key := tuple(each.sql for each in batch)) not in self.calls:
            if len(self.calls) >= MOST_KEPT_CURSORS:
                self.calls.clear()
            self.calls[key] = "; ".join(map(self._prepare, batch)), self.link.cursor()
        return self.calls[key]

    def _prepare(self, statement: Statement) -> str:
        if statement.sql not in self.prepared:
            name, count = f"kibitz_{len(self.prepared)}", len(statement.parameters)
            numbered = statement.sql % tuple(f"${number + 1}" for number in range(count))
            self.link.execute(f"PREPARE {name} AS {numbered}")
            blanks = f"({', '.join(['%s'] * count)})" if count else ""
            self.prepared[statement.sql] = f"EXECUTE {name}{blanks}"
        return self.prepared[statement.sql]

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
    is_plain = issubclass(link.cursor_factory, psycopg.ClientCursor) and not link.isolation_level
    return is_own and is_plain


def _send(database: Any, session: _Session | None, statements: Sequence[Statement]) -> list[Any]:
    if not session:
        with database.cursor() as cursor:
            return [_run_alone(cursor, statement) for statement in statements]
    held, ahead, session.held, session.ahead = session.held, session.ahead, [], None
    if session.holds_writes and session.link.pgconn.transaction_status == TransactionStatus.IDLE:
        held = [BEGIN, *held]
    if not (batch := [*held, *statements, *([ahead.statement] if ahead else [])]):
        return []
    with database.wrap_database_errors:
        sql, cursor = session.call(batch)
        # In Django's wrapper, so that its checks and its log of queries are as usual.
        wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
        session.is_sending = True
        try:
            wrap(cursor).execute(sql, [value for each in batch for value in each.parameters])
        finally:
            session.is_sending = False
        session.answered_at, answers = time.monotonic(), []
        for statement in batch:
            answers.append(_answer(cursor, statement, cursor.rownumber is not None))
            cursor.nextset()
    if ahead:
        ahead.rows = answers.pop()
    return answers[len(held) :]


def _run_alone(cursor: Any, statement: Statement) -> list[Any]:
    cursor.execute(statement.sql, statement.parameters)
    return _answer(cursor, statement, cursor.description is not None)


def _answer(cursor: Any, statement: Statement, has_rows: bool) -> list[Any]:
    if statement.if_none and not cursor.rowcount:
        raise statement.if_none
    return list(cursor.fetchall()) if has_rows else []
