import re
from datetime import timedelta

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from leagues.clubs.display import overview
from leagues.clubs.services import save_club
from leagues.core.actors import COMMAND
from leagues.events.services.events import finish_event, update_event
from leagues.events.services.stages import add_stage
from leagues.models import Fixture, League, Season
from leagues.players.services.players import save_player
from leagues.seasons.services.seasons import save_season
from leagues.teams.services.divisions import place_division
from tests.factories import draw, hand_in, make_event, make_table
from tests.teams import draw_fixtures, make_team_event, play_fixture

NAMES = ["Anna", "Béla", "Carl", "Dora"]


def in_days(days):
    return timezone.localdate() + timedelta(days=days)


def sections(client, query=""):
    """The words under each heading."""
    page = client.get(f"/c/club/{query}").text.replace("<", " <").replace("&nbsp;", " ")
    found = re.findall(r"<h2>(.*?)</h2>(.*?)</section>", page, re.DOTALL)
    return dict([" ".join(strip_tags(part).split()) for part in each] for each in found)


def played(club, slug, totals=(10, 40, 30, 20), *, over=False, **settings):
    event = make_event(club, names=NAMES, slug=slug, name=slug, **settings)
    hand_in(make_table(event), totals=[list(totals)])
    return finish_event(event, COMMAND) if over else event


def test_what_is_on_shows_its_leaders_who_lead_to_their_records(client, club):
    played(club, "tonight")
    assert re.search(r"1 Béla \S+ 2 Carl \S+ 3 Dora \S+$", sections(client)["Under way"])
    address = re.search(r'href="([^"]+)">Béla<', client.get("/c/club/").text)[1]
    assert "/c/club/~" in address and "Béla" in client.get(address).text


def test_leaders_have_no_figures_where_those_do_not_decide_the_order(client, club):
    event = make_event(club, format="swiss", format_options={"rounds": 1}, names=NAMES)
    add_stage(event, COMMAND, format="swiss", format_options={"rounds": 2})
    for card in draw(event):
        hand_in(card, totals=[card.table, 0])
    assert "Match points" in sections(client)["Under way"]
    hand_in(draw(event)[-1], totals=[9, 0])
    assert re.search(r"Name( \d [^\W\d]+)+$", sections(client)["Under way"])


def test_nobody_leads_before_a_result_and_nothing_is_on_before_a_table(client, club):
    event = make_event(club, names=NAMES)
    assert list(sections(client)) == ["Coming up"]
    make_table(event)
    assert sections(client)["Under way"].endswith("No results yet")


def test_what_is_next_offers_its_places(client, club):
    event = make_event(club, names=NAMES, date=in_days(7), sign_up="open", capacity=6)
    assert "Sign up 2 places left." in sections(client)["Coming up"]
    update_event(event, COMMAND, sign_up_closes=timezone.now())
    assert sections(client)["Coming up"].endswith("Sign-up has closed.")


def test_winners_come_latest_first_and_share_a_win(client, club):
    played(club, "older", over=True, date=in_days(-9))
    played(club, "newer", (40, 10, 40, 20), over=True, date=in_days(-2))
    won = sections(client)["Latest winners"]
    assert re.match(r"newer .*(Anna , Carl|Carl , Anna) 3\. Dora older .* Béla 2\. Carl", won)


def test_the_season_of_today_comes_before_one_that_is_over(client, club):
    played(club, "older", (40, 30, 20, 10), over=True, date=in_days(-9))
    assert "1 Anna" in sections(client)["All time"]
    save_season(Season(club=club, slug="a", name="Autumn", ends=in_days(-5)), COMMAND)
    save_season(Season(club=club, slug="w", name="Winter", starts=in_days(-4)), COMMAND)
    assert list(sections(client)) == ["Latest winners", "Autumn Season"]
    played(club, "newer", over=True, date=in_days(-2))
    shown = sections(client)
    assert list(shown) == ["Latest winners", "Winter Season"] and "1 Béla" in shown["Winter Season"]


def test_a_team_event_shows_its_leaders_and_only_fixtures_to_come(client, club):
    event = make_team_event(club)
    first, _ = draw_fixtures(event)
    play_fixture(first, *[(30, 10)] * 3)
    Fixture.objects.update(date=in_days(3))
    table, fixtures = sections(client)["Under way"].split("Next fixtures")
    playing = [seat.entry.team.name for seat in first.seats.all()]
    assert f"1 {playing[0]}" in table
    assert fixtures.count(" v ") == 1 and not any(name in fixtures for name in playing)


def test_hidden_names_and_private_events_stay_out(client, club):
    played(club, "open", over=True)
    secret = played(club, "backroom", over=True)
    assert "backroom" in (page := client.get("/c/club/").text) and "Béla" in page
    save_player(club.players.get(name="Béla"), COMMAND, {"hidden": True})
    update_event(secret, COMMAND, public=False)
    assert "backroom" not in (page := client.get("/c/club/").text) and "Béla" not in page


def test_an_empty_page_says_why(client, club):
    assert "has no events yet" in client.get("/c/club/").text
    event = played(club, "backroom", public=False)
    assert "keeps its events private" in client.get("/c/club/").text
    update_event(event, COMMAND, public=True)
    assert 'class="empty"' not in client.get("/c/club/").text


def test_a_long_text_does_not_push_the_leaders_down(client, club):
    save_club(club, COMMAND, {"description": "<b>Cards</b> " * 50 + "Last words"})
    played(club, "tonight")
    page = client.get("/c/club/").text
    assert page.index("Béla") < page.rindex("Last words") and "<b>Cards" not in page


def test_more_events_are_listed_and_cost_no_more_queries(club, monkeypatch):
    for name in ("MOST_RUNNING", "MOST_ANNOUNCED"):
        monkeypatch.setattr(overview, name, 1)
    monkeypatch.setattr("leagues.clubs.pages.public.MOST_WON", 1)
    monkeypatch.setattr("leagues.clubs.pages.public.EVENTS_PER_PAGE", 2)
    counts = []
    for number in range(3):
        played(club, f"over{number}", over=True)
        played(club, f"on{number}")
        make_event(club, slug=f"next{number}", name=f"next{number}", date=in_days(5))
        with CaptureQueriesContext(connection) as queries:
            shown = sections(Client())
        counts.append(len(queries))
    assert len(set(counts)) == 1
    assert "on0" in shown["Under way"] and "next2" in shown["Coming up"]
    assert "over1" in shown["Earlier events"] and "over2" not in shown["Earlier events"]
    (heading, words), *rest = sections(Client(), "?page=2").items()
    assert (heading, words[:5], rest) == ("Earlier events", "over0", [])


def test_a_division_without_a_schedule_has_no_date_anywhere(client, club):
    event = make_team_event(club)
    league = League.objects.create(club=club, slug="pub", name="Pub League")
    place_division(league.seasons.create(number=1, name="2030"), event, 1, COMMAND)
    make_event(club, slug="cup", name="Spring cup", date=in_days(9))
    shown = sections(client)
    assert re.search("Spring cup.*The dates are not fixed yet", shown["Coming up"])
    assert "Today" not in shown["Coming up"] and "No division or cup" in shown["Pub League"]
    assert "The dates are not fixed yet" in client.get(event.get_absolute_url()).text
    assert client.get("/c/club/~calendar.ics").text.count("BEGIN:VEVENT") == 1
    draw_fixtures(event)
    assert "not fixed yet" not in client.get("/c/club/").text
    for page in ("?embed", "projector/"):
        assert "<h1>Pub League 2030 · " in client.get(event.get_absolute_url() + page).text
