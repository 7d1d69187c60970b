import pytest
from django.urls import reverse

from leagues.transfer.display.event_exports import cross_table_export
from tests.factories import add_deal, draw, hand_in, make_event
from tests.leagues.scorecards.helpers import Form, address, claim, table_of, text_of

NOTE = "counted down from 7"


@pytest.mark.parametrize(
    ("format", "page", "shown"),
    [
        ("round_robin", "rounds/1/", " 4 "),
        ("round_robin", "cross-table/", "0:4"),
        ("knockout", "bracket/", " 4 "),
    ],
)
def test_a_schnapsen_result_reads_in_public_as_at_the_desk(client, club, format, page, shown):
    event = make_event(club, "schnapsen", format, names=["Ann", "Bea"])
    hand_in(*draw(event), totals=[7, 3])
    text = text_of(client.get(event.get_absolute_url() + page))
    assert NOTE in text
    assert shown in text
    assert " 7 " not in text


@pytest.mark.parametrize(
    ("game", "totals", "shown"),
    [("schnapsen", [7, 3], "2 / 2 4 counting down"), ("sixty_six", [7, 3], "2 / 2 3 Head")],
)
def test_a_players_latest_matches_read_as_at_the_desk(client, club, game, totals, shown):
    hand_in(*draw(make_event(club, game, "round_robin", names=["Ann", "Bea"])), totals=totals)
    pages = [reverse("public:player", args=[club.slug, each.pk]) for each in club.players.all()]
    assert shown in " ".join(text_of(client.get(page)) for page in pages)


def test_a_change_of_rules_is_previewed_counted_down(client, director, club):
    card = table_of(club, "schnapsen")
    add_deal(card, claim(0))
    add_deal(card, claim(0))
    client.force_login(director)
    typed = {"preset": "classic", "target": 5, "tie": "play_on", "wins": 1, "false_claim": "flat"}
    page = client.post(reverse("rules:change", args=[card.event_id]), typed)
    assert "counting down Name Now Afterwards Anna 1 Winner 0 Bea 7 5" in text_of(page)


def test_a_download_keeps_counting_up(club):
    event = make_event(club, "schnapsen", "round_robin", names=2)
    hand_in(*draw(event), totals=[7, 3])
    assert "7 : 3" in str(cross_table_export(event))


def test_two_defenders_on_0_are_told_how_to_hand_their_slip_in(client, scorer, club):
    card = table_of(club, "dreierschnapsen", 3, options={"count_down": True})
    client.force_login(scorer)
    form = Form(client.get(address(card, "result", "totals")))
    assert "If two passed the target" in text_of(form.send(game1_0=0, game1_1=14, game1_2=0))


@pytest.mark.parametrize(
    ("count_down", "note"), [(False, "A dot is a Bummerl"), (True, "further past 0 wins")]
)
def test_the_scorecard_explains_how_it_is_written(client, club, count_down, note):
    card = table_of(club, "dreierschnapsen", 3, options={"count_down": count_down})
    hand_in(card, totals=[29, 10, 25])
    assert note in text_of(client.get(f"/c/club/night/scorecards/{card.pk}/"))
