import re
from datetime import date

import pytest
from django.urls import reverse

from leagues.core.actors import COMMAND
from leagues.models.history import Season
from leagues.players.services import players
from leagues.seasons.services.seasons import save_season
from leagues.web.charts import Series, line_chart, round_levels
from tests.factories import add_deal, make_event, make_table
from tests.leagues.ratings.past import evening

PAGES = [
    "~seasons/",
    "~seasons/all-time/",
    "~seasons/all-time/table.csv",
    "~ratings/",
    "~ratings/points/table.csv",
    "~players/",
    "~records/",
]


def all_public_text(client, club):
    own = [f"~players/{player.pk}/" for player in club.players.all()]
    return "".join(client.get(f"/c/club/{page}").text for page in PAGES + own)


def test_a_best_five_season_shows_40_with_the_5_struck_out(club, client):
    for day, score in enumerate([10, 9, 8, 7, 6, 5], 1):
        evening(club, f"e{day}", [[score, 1]], date=date(2024, 1, day))
    season = save_season(Season(club=club, name="W", slug="w", basis="score", best=5), COMMAND)
    page = client.get(season.get_absolute_url()).text
    ann = re.search(r">Ann</a>.*?</tr>", page, re.DOTALL)[0]
    assert 'lead">40<' in ann
    assert set(re.findall(r"<s>(\d+)", ann)) == {"5"}
    assert "Ann: 40; Bea: 5" in page
    assert "1,Ann,40,6,10,9,8,7,6,[5]" in client.get("/c/club/~seasons/w/table.csv").text


def test_visitors_see_no_private_event_or_hidden_name_and_staff_see_both(club, director, client):
    evening(club, "open", [[2, 1]], ["Ann", "Shy Sam"])
    evening(club, "secret", [[1, 7777]], ["Ann", "Only Private"], public=False, name="Back room")
    shy = club.players.get(name="Shy Sam")
    shy.hidden = True
    players.save_player(shy, COMMAND)
    text = all_public_text(client, club)
    assert f"Player {shy.pk}" in text
    assert not [word for word in ("Shy", "Only Private", "Back room", "7777") if word in text]
    assert f"~players/{shy.pk}/" not in client.get("/c/club/~players/?q=shy").text
    client.force_login(director)
    ann = club.players.get(name="Ann")
    staff_page = client.get(reverse("history:player", args=["club", ann.pk])).text
    assert all(word in staff_page for word in ("Shy Sam", "Only Private", "Back room"))


def test_a_private_season_is_not_there_for_visitors(club, client):
    season = save_season(Season(club=club, name="Draft", slug="draft", public=False), COMMAND)
    assert client.get(season.get_absolute_url()).status_code == 404
    assert "Draft" not in client.get("/c/club/~seasons/").text


def test_ratings_say_so_when_they_cannot_tell_players_apart(club, client):
    evening(club, "one", [[1, 9]])
    page = client.get("/c/club/~ratings/").text
    assert "cannot tell these players apart" in page
    assert page.index(">Ann<") < page.index(">Bea<")
    evening(club, "two", [[number % 3, 9] for number in range(20)])
    page = client.get("/c/club/~ratings/").text
    assert "cannot tell" not in page
    assert page.index(">Bea<") < page.index(">Ann<")


def test_a_scorecard_charts_the_race_to_the_target(club, client):
    event = make_event(club, names=["Ann", "Bea"], options={"target": 50, "deals": None})
    card = make_table(event)
    for scores in ([10, 5], [15, 0]):
        add_deal(card, {"scores": scores})
    page = client.get(reverse("public:scorecard", args=["club", event.slug, card.pk])).text
    assert "The race to 50" in page
    assert 'points="0.00,100.00 50.00,80.00 100.00,50.00"' in page


@pytest.mark.parametrize(("low", "high"), [(0, 0), (-3, 7), (1493.2, 1507.9), (5, 10**9)])
def test_a_charts_scale_encloses_its_values_in_a_few_steps(low, high):
    levels = round_levels(low, high)
    assert levels[0] <= low <= high <= levels[-1]
    assert 2 <= len(levels) <= 7


def test_a_long_line_is_thinned_and_keeps_both_ends():
    [line] = line_chart([Series("", [(n, n) for n in range(5001)])], [(0, "")]).lines
    points = line.points.split()
    assert (points[0], points[-1]) == ("0.00,100.00", "100.00,0.00")
    assert len(points) < 250
