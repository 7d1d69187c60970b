"""Statements that travel together must act as if each had been sent alone."""

import pytest
from django.db import IntegrityError, close_old_connections, connection, transaction
from django.http import Http404
from django.test.utils import CaptureQueriesContext

from leagues.core import statements
from leagues.core.statements import atomic_in_few_trips, reading_ahead, select_often, write_soon
from leagues.core.versions import lock_event
from leagues.models import Club, Deal, LogEntry
from tests.factories import change, draw, make_event
from tests.leagues.api.caller import Caller

RENAME = "UPDATE leagues_club SET name = %s WHERE id = %s"
NAME = "SELECT name FROM leagues_club WHERE id = %s"
on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="Only there.")


@pytest.fixture(params=["direct", "through a pooler"])
def club(club, request, monkeypatch):
    if request.param != "direct":
        monkeypatch.setattr(statements, "_is_direct", lambda link: False)
    connection.close()
    yield club
    connection.close()


def drop_the_connection():
    own, other = connection.connection.info.backend_pid, connection.copy()
    other.cursor().execute("SELECT pg_terminate_backend(%s, 20000)", [own])
    other.close()


def test_any_later_query_and_the_commit_see_a_held_write(club):
    with atomic_in_few_trips():
        write_soon(RENAME, "100% 'one'; --", club.pk)
        assert Club.objects.get().name == "100% 'one'; --"
        write_soon(RENAME, "two %s", club.pk)
        assert select_often(NAME, club.pk) == [("two %s",)]
        write_soon(RENAME, "three", club.pk)
    assert Club.objects.get().name == "three"


def test_a_held_write_is_undone_with_its_own_block_only(club):
    with atomic_in_few_trips():
        write_soon(RENAME, "kept", club.pk)
        with pytest.raises(KeyError), atomic_in_few_trips():
            write_soon(RENAME, "inner", club.pk)
            raise KeyError
    with pytest.raises(KeyError), atomic_in_few_trips():
        write_soon(RENAME, "refused", club.pk)
        raise KeyError
    with atomic_in_few_trips():
        write_soon(RENAME, "taken back", club.pk)
        transaction.set_rollback(True)
    assert select_often(NAME, club.pk) == [("kept",)]


def test_a_block_that_begins_with_an_ordinary_query_is_undone_too(club):
    with pytest.raises(KeyError), atomic_in_few_trips():
        Club.objects.update(name="refused")
        raise KeyError
    with pytest.raises(KeyError), transaction.atomic():
        with atomic_in_few_trips():
            write_soon(RENAME, "inner", club.pk)
        raise KeyError
    assert Club.objects.get().name == "Test Club"


def test_a_query_read_ahead_gives_its_own_rows_with_or_without_company(club):
    for has_company in (False, True, False):
        with reading_ahead(NAME, club.pk) as rows:
            if has_company:
                assert select_often(NAME, 0) == []
            assert rows() == [("Test Club",)]


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        (lambda club: write_soon(RENAME, None, club.pk), IntegrityError),
        (lambda _: lock_event(7), Http404),
    ],
)
def test_a_held_write_that_fails_is_reported_and_undoes_the_rest(club, fault, error):
    with pytest.raises(error), atomic_in_few_trips():
        write_soon(RENAME, "lost", club.pk)
        fault(club)
    assert select_often(NAME, club.pk) == [("Test Club",)]


@on_postgresql
def test_a_connection_that_the_server_has_just_closed_is_replaced(club, monkeypatch):
    monkeypatch.setitem(connection.settings_dict, "CONN_MAX_AGE", None)
    select_often(NAME, club.pk)
    drop_the_connection()
    close_old_connections()  # As between two requests.
    assert select_often(NAME, club.pk) == [("Test Club",)]


@on_postgresql
@pytest.mark.parametrize("club", ["direct"], indirect=True)
def test_a_result_takes_four_trips_to_the_database(club, scorer, settings):
    card, _ = draw(make_event(club, format="swiss", names=4))
    api, body = Caller(scorer), {"version": change(card).version, "totals": [9, 2]}
    api.get("clubs/club/")  # The token's first use of the day is noted.
    settings.TASK_RUNNER = "embedded"
    with CaptureQueriesContext(connection) as queries:
        api.put(f"scorecards/{card.pk}/result/", body)
    # Django lists a BEGIN of its own, which is not sent.
    assert len([each for each in queries if each["sql"] != "BEGIN"]) == 4


@on_postgresql
@pytest.mark.parametrize("club", ["direct"], indirect=True)
@pytest.mark.parametrize("trip", [1, 2, 3, 4])
def test_a_save_cut_off_at_any_trip_leaves_nothing_and_its_retry_counts_once(
    club, scorer, settings, trip
):
    card, _ = draw(make_event(club, format="swiss", names=4))
    api, body = Caller(scorer), {"version": change(card).version, "facts": {"scores": [9, 2]}}
    api.get("clubs/club/")
    api.client.raise_request_exception, settings.TASK_RUNNER = False, "embedded"
    trips, logged = [], LogEntry.objects.count()

    def save(status):
        key = {"Idempotency-Key": "one"}
        api.put(f"scorecards/{card.pk}/deals/1/", body, status=status, headers=key)
        close_old_connections()
        return Deal.objects.count(), LogEntry.objects.count() - logged

    def cut_off(execute, *query):
        trips.append(query)
        if len(trips) == trip:
            drop_the_connection()
        return execute(*query)

    with connection.execute_wrapper(cut_off):
        assert save(503) == (0, 0)
    assert save(200) == save(200) == (1, 1)
