from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from leagues.core.actors import COMMAND
from leagues.events.services.events import finish_event
from tests.factories import draw, make_event


@pytest.fixture
def screen(client, club, director):
    client.force_login(director)
    return lambda: client.get(reverse("staff:club", args=[club.slug]))


def day(club, offset):
    return timezone.localdate(timezone=club.zone) + timedelta(days=offset)


def test_what_has_begun_comes_before_the_question_and_what_is_planned_after_it(club, screen):
    make_event(club, name="Tonight", slug="a", date=day(club, 0))
    make_event(club, name="Planned", slug="b", date=day(club, 7))
    draw(make_event(club, "schnapsen", "swiss", 4, name="Early", slug="c", date=day(club, 1)))
    above, below = screen().text.split("What do you want to run?")
    assert [name in above for name in ("Tonight", "Early", "Planned")] == [True, True, False]
    assert "Planned" in below


@pytest.mark.parametrize(
    ("format_", "days", "is_offered"),
    [("free", [-7], True), ("free", [-7, 0], False), ("free", [-7, 3], False),
     ("free", [-200], False), ("knockout", [-7], False)],
)  # fmt: skip
def test_the_last_night_is_offered_again_until_the_next_is_set_up(
    club, screen, format_, days, is_offered
):
    for offset in days:
        make_event(club, "schnapsen", format_, slug=f"n{offset}", date=day(club, offset))
    assert ("With the game and the players of" in screen().text) == is_offered


def test_a_scorer_is_offered_only_what_they_may_open(client, club, scorer):
    make_event(club, slug="now")
    finish_event(make_event(club, slug="over"), COMMAND)
    client.force_login(scorer)
    page = client.get(reverse("staff:club", args=[club.slug])).text
    assert "A quick game" in page
    assert not [word for word in ("new-event", "new-league", "Players", "Repeat") if word in page]
