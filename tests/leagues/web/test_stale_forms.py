"""Two people open the same page. The slower one must not undo what the faster one saved."""

from decimal import Decimal

import pytest
from django.urls import reverse

from games.rules import resolve_rules
from leagues.core.actors import COMMAND
from leagues.events.services import stages
from leagues.models import Club, Deck, Entry, Event, Player, Round, Scorecard, Stage
from leagues.models.history import Season
from leagues.models.house_rules import HouseRules
from leagues.rules.services.house_rules import save_house_rules
from leagues.seasons.services.seasons import save_season
from tests.factories import add_deal, draw, make_event, make_staff, make_table
from tests.leagues.pages import OpenPage, answer_to
from tests.leagues.scorecards.helpers import add_decks


@pytest.fixture
def both_open(client, owner):
    client.force_login(owner)

    def open_twice(field, route, *args):
        return [OpenPage(client.get(reverse(route, args=args)), field) for _ in range(2)]

    return open_twice


def test_a_new_venue_does_not_publish_an_event_made_private_meanwhile(club, both_open):
    event = make_event(club, description="Two\nlines", start_time="19:00")
    slow, fast = both_open("venue", "director:settings", event.pk)
    fast.save(public=None, description="Short", start_time="20:00", date="2026-05-01", win=3)
    assert "Saved." in slow.save(venue="The barn", loss=-1).text
    event.refresh_from_db()
    assert (event.public, event.venue, event.description) == (False, "The barn", "Short")
    assert (str(event.date), str(event.start_time)) == ("2026-05-01", "20:00:00")
    assert event.points == {"win": 3, "draw": 0.5, "loss": -1}


def test_a_form_shown_again_after_a_fault_still_knows_what_was_changed(club, both_open):
    event = make_event(club)
    slow, fast = both_open("venue", "director:settings", event.pk)
    fast.save(public=None)
    refused = slow.save(venue="The barn", slug="not a slug")
    OpenPage(refused, "venue").save(slug="barn")
    assert Event.objects.values_list("public", "venue", "slug").get() == (False, "The barn", "barn")


def test_a_corrected_name_does_not_show_a_player_hidden_meanwhile(club, both_open):
    player = make_event(club, names=["Ana"]).entries.get().players.get()
    slow, fast = both_open("name", "history:player", club.slug, player.pk)
    fast.save(hidden="on", categories="juniors, women")
    slow.save(name="Anna")
    stored = Player.objects.values_list("name", "hidden", "categories").get()
    assert stored == ("Anna", True, ["juniors", "women"])


def test_a_fixed_table_does_not_bring_back_a_rest_that_was_taken(club, both_open):
    event = make_event(club, format="swiss", names=5)
    entry = event.entries.first()
    Entry.objects.filter(pk=entry.pk).update(resting=True)
    slow, _ = both_open("fixed_table", "director:entry", event.pk, entry.pk)
    draw(event)
    slow.save(fixed_table=2)
    assert Entry.objects.values_list("resting", "fixed_table").get(pk=entry.pk) == (False, 2)


def test_a_stage_keeps_the_options_and_tie_breaks_that_someone_else_set(club, both_open):
    event = make_event(club, format="rotation", names=8)
    slow, fast = both_open("name", "director:stage", event.pk, 1)
    fast.save(name="Heats", **{"rotation-rounds": 7, "ranking-rotation-0": "wins"})
    slow.save(**{"rotation-table_size": 3})
    stage = Stage.objects.get()
    assert (stage.name, stage.ranking[0]) == ("Heats", "wins")
    assert (stage.format_options["rounds"], stage.format_options["table_size"]) == (7, 3)


def test_options_for_a_format_that_someone_else_replaced_are_refused(club, both_open):
    event = make_event(club, format="rotation", names=8)
    slow, _ = both_open("name", "director:stage", event.pk, 1)
    stages.update_stage(event.stages.get(), COMMAND, format="knockout")
    assert "Someone else has changed the format" in slow.save(**{"rotation-rounds": 2}).text
    assert Stage.objects.get().format == "knockout"


def test_rules_keep_an_option_that_someone_else_set_also_through_their_preview(club, both_open):
    event = make_event(club, names=2, options={"deals": 2})
    add_deal(make_table(event), {"scores": [5, 1]})
    slow, fast = both_open("deals", "rules:change", event.pk)
    preview = slow.save(deals=1)
    fast.save(lowest_wins="on")
    asked_again = OpenPage(preview, "deals").save(confirm=answer_to(preview.text))
    OpenPage(asked_again, "deals").save(confirm=answer_to(asked_again.text))
    event.refresh_from_db()
    assert (event.options["deals"], event.options["lowest_wins"]) == (1, True)


def test_house_rules_keep_the_name_and_option_that_someone_else_set(club, both_open):
    row = save_house_rules(HouseRules(club=club, name="Old"), resolve_rules("snapszer"), COMMAND)
    slow, fast = both_open("name", "rules:edit_house_rules", club.slug, row.pk)
    fast.save(name="New", target=33)
    slow.save(wins=2)
    row.refresh_from_db()
    assert (row.name, row.options["target"], row.options["wins"]) == ("New", 33, 2)


def test_a_season_keeps_the_settings_and_weights_that_someone_else_set(club, both_open):
    first, second = (make_event(club, slug=slug) for slug in "ab")
    season = Season(club=club, name="Spring", slug="spring", rank_points=[5, 2.5])
    save_season(season, COMMAND, {first.pk: Decimal("1.5")})
    slow, fast = both_open("name", "history:edit_season", club.slug, "spring")
    fast.save(public=None, games=["snerts"], rank_points="3 1")
    slow.save(best=5)
    stored = Season.objects.values_list("public", "games", "rank_points", "best").get()
    assert stored == (False, ["snerts"], [3, 1], 5)

    slow, fast = both_open(str(first.pk), "history:season_events", club.slug, "spring")
    fast.save(**{str(first.pk): 2})
    slow.save(**{str(second.pk): 3})
    assert dict(season.weights.values_list("event", "weight")) == {first.pk: 2, second.pk: 3}


def test_the_back_office_keeps_what_someone_else_set_on_a_club_or_deck(club, both_open):
    slow, fast = both_open("name", "admin:leagues_club_change", club.pk)
    fast.save(time_zone="Europe/Vienna")
    slow.save(name="Renamed")
    assert Club.objects.values_list("name", "time_zone").get() == ("Renamed", "Europe/Vienna")

    (deck,) = add_decks(club, "red")
    slow, fast = both_open("back", "admin:leagues_deck_change", deck.pk)
    fast.save(active=None)
    slow.save(back="crimson")
    assert Deck.objects.values_list("back", "active").get() == ("crimson", False)


def test_a_table_keeps_the_deck_and_time_that_someone_else_set(club, both_open):
    red, blue = add_decks(club, "red", "blue")
    card = make_table(make_event(club, "snerts", names=2))
    slow, fast = both_open("deck_0", "desk:table", card.pk)
    fast.save(do="decks", deck_0=red.pk)
    slow.save(do="decks", deck_1=blue.pk)
    assert list(card.seats.values_list("deck", flat=True)) == [red.pk, blue.pk]

    slow, fast = both_open("played_at", "desk:table", card.pk)
    fast.save(do="time", played_at="2031-01-02T19:00")
    slow.save(do="time")
    assert Scorecard.objects.get().played_at.year == 2031


def test_saving_an_untouched_date_or_role_undoes_nothing(club, both_open):
    event = make_event(club, format="swiss", names=4)
    draw(event)
    slow, fast = both_open("date", "director:rounds", event.pk)
    fast.save(date="2031-01-02")
    slow.save()
    assert str(Round.objects.get().date) == "2031-01-02"

    member = make_staff(club, "director").memberships.get()
    slow, fast = both_open("role", "accounts:member", club.slug, member.pk)
    fast.save(action="role", role="scorer")
    slow.save(action="role")
    member.refresh_from_db()
    assert member.role == "scorer"


@pytest.mark.parametrize("model", ["player", "event"])
def test_the_back_office_leads_to_the_one_editor(client, director, club, model):
    event = make_event(club, names=1)
    player = club.players.get()
    editors = {
        "player": (player.pk, reverse("history:player", args=[club.slug, player.pk])),
        "event": (event.pk, reverse("director:settings", args=[event.pk])),
    }
    pk, editor = editors[model]
    client.force_login(director)
    assert client.get(f"/admin/leagues/{model}/{pk}/change/").url == editor


def test_a_box_ticked_in_an_empty_list_survives_a_fault_and_joins_someone_elses(club, both_open):
    save_season(Season(club=club, name="Spring", slug="spring"), COMMAND)
    slow, fast = both_open("name", "history:edit_season", club.slug, "spring")
    fast.save(games=["briscola"])
    refused = slow.save(games=["snerts"], rank_points="ten 7")
    OpenPage(refused, "name").save(rank_points="10 7")
    assert Season.objects.values_list("games", "rank_points").get() == (
        ["briscola", "snerts"],
        [10, 7],
    )

    slow, fast = both_open("name", "history:edit_season", club.slug, "spring")
    fast.save(games=["briscola", "snerts", "points"])
    slow.save(games=["snerts"])
    assert Season.objects.get().games == ["snerts", "points"]


def test_one_more_tie_break_keeps_the_order_that_someone_else_set(club, both_open):
    event = make_event(club, format="rotation", names=8)
    slow, fast = both_open("name", "director:stage", event.pk, 1)
    fast.save(**{"ranking-rotation-0": "score", "ranking-rotation-1": "points"})
    slow.save(**{"ranking-rotation-2": "wins"})
    assert Stage.objects.get().ranking == ["score", "points", "wins"]
