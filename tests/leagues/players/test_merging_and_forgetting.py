from datetime import date

import pytest
from django.apps import apps
from django.urls import reverse

from games.errors import Conflict
from leagues.core.actors import COMMAND
from leagues.events.services import entries
from leagues.models import Player
from leagues.players.services import players
from leagues.players.services.forgetting import forget_player
from leagues.players.services.merging import merge_players
from leagues.scorecards.services import scorekeeping
from leagues.standings.services import penalties
from tests.factories import change, hand_in, make_club, make_event, make_table, standings_rows
from tests.leagues.pages import answer_to
from tests.leagues.ratings.past import evening, figures


def everything_stored():
    models = [*apps.get_app_config("leagues").get_models(), apps.get_model("admin.LogEntry")]
    return repr([list(model.objects.values()) for model in models]).casefold()


def numbers(club):
    rated, season = figures(club)
    standings = [[row["metrics"] for row in standings_rows(event)] for event in club.events.all()]
    return [row[1:] for row in rated], sorted((rank, total) for rank, _, total in season), standings


def test_a_forgotten_name_is_gone_from_the_whole_database_and_no_number_changes(
    club, owner, client
):
    names = ["Zénó Quillfeather", "Bea"]
    event = evening(
        club, "zeno-quillfeather-cup", [[5, 1], [2, 3]], names, name="ZÉNÓ QUILLFEATHER Cup"
    )
    zeno = club.players.get(name=names[0])
    pairs = make_event(club, slug="pairs", names=["Cy"], venue="Quillfeather, Zeno: his barn")
    partner = players.add_player(club, "Dee", COMMAND)
    team = entries.add_entry(pairs, [zeno.pk, partner.pk], COMMAND, team_name="Zénó's lot")
    card = make_table(pairs)
    scorekeeping.void_match(card, change(card), reason="Zénó misdealt")
    penalties.add_penalty(team, COMMAND, score=2, reason="Quillfeather came late")
    client.force_login(owner)
    edited = {"name": names[0], "distinction": "Quill junior", "active": "on", "club": club.pk}
    client.post(reverse("admin:leagues_player_change", args=[zeno.pk]), edited)
    assert "quill junior" in everything_stored()
    before = numbers(club)

    address = reverse("history:forget", args=[club.slug, zeno.pk])
    client.post(address, {"confirm": answer_to(client.get(address).text)})

    assert numbers(club) == before
    assert not [word for word in ("zénó", "zeno", "quill") if word in everything_stored()]
    event.refresh_from_db()
    assert f"Player {zeno.pk}" in client.get(event.get_absolute_url()).text
    assert standings_rows(pairs)[-1]["name"] == f"Player {zeno.pk} & Dee"


def test_forgetting_leaves_longer_words_and_other_clubs_alone(club):
    other = make_club("other")
    for each in (club, other):
        make_event(each, names=["Ann"], name="Annual cup for Ann")
    ann = forget_player(club.players.get(), COMMAND)
    assert club.events.get().name == f"Annual cup for Player {ann.pk}"
    assert (other.events.get().name, other.players.get().name) == ("Annual cup for Ann", "Ann")


def test_a_form_opened_earlier_cannot_bring_a_forgotten_name_back(club):
    stale_copy = players.add_player(club, "Ann", COMMAND)
    forget_player(club.players.get(), COMMAND)
    with pytest.raises(Conflict):
        players.save_player(stale_copy, COMMAND)


def test_merging_gives_the_figures_of_a_club_that_never_had_the_duplicate(club):
    tidy = make_club("tidy")
    for each, spelling in [(club, "Anne"), (tidy, "Ann")]:
        evening(each, "one", [[5, 1]], date=date(2024, 1, 1))
        evening(each, "two", [[2, 3]], [spelling, "Bea"], date=date(2024, 1, 8))
    merge_players(club.players.get(name="Ann"), club.players.get(name="Anne"), COMMAND)
    assert figures(club) == figures(tidy)


def test_two_spellings_in_one_free_event_become_one_entry(club):
    event = make_event(club, names=["Ann", "Bea", "Anne"])
    hand_in(make_table(event, [0, 1]), totals=[5, 1])
    hand_in(make_table(event, [2, 1]), totals=[4, 2])
    merge_players(club.players.get(name="Anne"), club.players.get(name="Ann"), COMMAND)
    scores = {row["name"]: row["metrics"]["score"] for row in standings_rows(event)}
    assert scores == {"Anne": 9, "Bea": 3}


@pytest.mark.parametrize(
    ("format", "code"), [("free", "merge_met"), ("swiss", "merge_both_entered")]
)
def test_people_who_met_or_share_a_draw_are_not_merged(club, format, code):
    event = make_event(club, format=format, names=["Ann", "Anne"])
    if format == "free":
        make_table(event)
    with pytest.raises(Conflict) as refused:
        merge_players(*club.players.all(), None)
    assert (refused.value.code, Player.objects.count()) == (code, 2)


def test_namesakes_are_both_allowed_with_a_warning_and_told_apart(club, director, client):
    client.force_login(director)
    people = reverse("history:people", args=[club.slug])
    client.post(people, {"name": "Jörg Müller"})
    assert "has the same name" in client.post(people, {"name": "JÖRG  MÜLLER"}, follow=True).text
    event = make_event(club)
    for player in club.players.all():
        entries.add_entry(event, [player.pk], COMMAND)
    hand_in(make_table(event), totals=[2, 1])
    for address in (people, event.get_absolute_url(), "/c/club/~ratings/", "/c/club/~players/"):
        page = client.get(address).text
        assert "Jörg Müller" in page
        assert "JÖRG MÜLLER (2)" in page
