from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from tests.factories import draw, hand_in, make_event


def listed(api):
    with CaptureQueriesContext(connection) as queries:
        results = api.get("clubs/club/events/")["results"]
    return {each["slug"]: each["finished"] for each in results}, [each["sql"] for each in queries]


def add_events(club, number):
    """One that is over, one being played and one not begun."""
    over, running, _ = (
        make_event(club, format="knockout", names=2, slug=f"{name}-{number}")
        for name in ("over", "running", "new")
    )
    hand_in(draw(over)[0], totals=[2, 1])
    draw(running)


def test_listing_more_events_takes_no_more_queries(club, api):
    add_events(club, 0)
    listed(api)  # The token's first use of the day is recorded.
    _, few = listed(api)
    add_events(club, 1)
    add_events(club, 2)
    finished, many = listed(api)
    assert len(many) == len(few)
    assert len(finished) == 9
    assert {slug for slug in finished if finished[slug]} == {"over-0", "over-1", "over-2"}


def test_an_event_in_play_is_not_replayed_while_its_standings_lag(club, api):
    add_events(club, 0)
    club.events.filter(slug="running-0").update(version=F("version") + 1)
    finished, queries = listed(api)
    assert finished["running-0"] is False
    assert not [sql for sql in queries if "leagues_deal" in sql]
