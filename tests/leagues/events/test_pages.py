import re

import pytest
from django.urls import reverse

from leagues.core.actors import COMMAND
from leagues.events.services import stages
from leagues.scorecards.services.editing import Change
from leagues.scorecards.services.seats import leave_table
from tests.factories import draw, make_club, make_event
from tests.leagues.pages import answer_to
from tests.leagues.rounds.night import (
    alphabet_wins,
    entry,
    ids,
    pairs,
    play_rounds,
    points,
    ranking,
)

BASICS = {"name": "Cup", "date": "2026-03-01", "game": "schnapsen", "format": "swiss"}


@pytest.fixture
def event(club):
    return make_event(club, format="swiss", names=list("ABCD"))


def test_the_set_up_page_says_what_will_happen_and_saves_nothing_yet(club, send):
    page = send("new_event", club.slug, preview=1, players="A\nB\nC\nD\nE", **BASICS)
    assert "5 entries: 2 tables of 2, 3 rounds." in page
    assert "5 new members join the club" in page
    assert (club.events.count(), club.players.count()) == (0, 0)


def test_only_formats_that_fit_the_game_can_be_picked(club, send):
    assert 'value="round_robin"' in send("new_event", club.slug, preview=1, game="schnapsen")
    assert 'value="round_robin"' not in send("new_event", club.slug, preview=1, game="snapszer")


def test_an_event_is_set_up_with_house_rules_and_its_own_options(club, send):
    own = club.house_rules.create(
        name="Long", game="points", preset="classic", options={"deals": 9}
    )
    options = {"points-swiss-shown": 1, "points-swiss-rounds": 6, "points-swiss-table_size": 3}
    chosen = BASICS | {"game": "points", "rules": f"house-{own.pk}", "players": "A\nB\nC"}
    assert "Draw round 1" in send("new_event", club.slug, **chosen, **options)
    event = club.events.get()
    assert (event.options["deals"], event.stages.get().format_options["rounds"]) == (9, 6)


def test_a_refused_set_up_keeps_what_was_typed(club, send):
    page = send("new_event", club.slug, players="Anna\nBen\nAnna", **BASICS)
    assert "Anna cannot be entered again" in page
    assert "Anna\nBen\nAnna" in page


def test_a_copy_ticks_the_same_players_and_only_copies_within_the_club(event, client, send):
    address = reverse("director:new_event", args=[event.club.slug])
    copy = client.get(address, {"copy": event.pk}).text
    assert len(re.findall(r'name="(?:ticked|public)"[^>]* checked', copy)) == 5
    secret = make_event(make_club("other"), name="Secret", public=False)
    assert "Secret" not in client.get(address, {"copy": secret.pk}).text


def test_a_draw_from_a_bag_takes_numbers_and_names(event, send):
    assert "No entry has the name or number “7”" in send(
        "by_hand", event.pk, number=1, tables="1 7"
    )
    assert "Missing from the draw: C, D." in send("by_hand", event.pk, number=1, tables="1 2")
    send("by_hand", event.pk, number=1, tables="1 - 4\n\nc, 2")
    assert pairs(event.scorecards.all()) == {"AD", "BC"}


def test_pressing_draw_twice_draws_once_and_says_so(event, send):
    send("draw", event.pk, number=1, stay=1)
    assert "Round 1 has already been drawn." in send("draw", event.pk, number=1, stay=1)
    assert event.rounds.count() == 1


def test_undoing_a_played_round_lists_its_matches_first(event, send):
    play_rounds(event, 1)
    asked = send("undo", event.pk, 1)
    assert "Round 1, table 2" in asked
    assert event.rounds.exists()
    send("undo", event.pk, 1, confirm=answer_to(asked))
    assert not event.rounds.exists()


def test_a_penalty_is_given_and_lifted_on_the_entry_page(event, send):
    pk = entry(event, "A").pk
    assert "Came late" in send("penalise", event.pk, pk, points="0.5", reason="Came late")
    assert points(event)["A"] == -0.5
    send("lift_penalty", event.pk, pk, entry(event, "A").penalties.get().pk)
    assert points(event)["A"] == 0


@pytest.mark.parametrize(("seats", "advice"), [(5, "others can play on"), (4, "or a walkover")])
def test_a_withdrawal_says_what_to_do_about_the_open_table(club, client, send, seats, advice):
    event = make_event(club, game="snapszer", format="rotation", names=list("ABCDE"[:seats]))
    (table,), leaver = draw(event), entry(event, "A").pk
    assert advice in send("entry_action", event.pk, leaver, action="withdraw")
    if seats == 5:
        leave_table(table, leaver, Change(COMMAND, table.version))
        page = client.get(reverse("director:entry", args=[event.pk, leaver]))
        assert "notice warning" not in page.text


def test_settings_publish_the_event_and_set_its_points(event, send):
    typed = {"name": "Cup", "slug": "cup", "date": "2026-03-01", "table_scoring": "off"}
    typed |= {"win": 3, "draw": 1, "loss": 0}
    assert "lower place cannot" in send("settings", event.pk, place_points="1 2", **typed)
    send("settings", event.pk, place_points="4 2,5 1 0", **typed)
    event.refresh_from_db()
    assert not event.public
    assert event.points == {"win": 3, "draw": 1, "loss": 0, "place_points": {"4": [4, 2.5, 1, 0]}}


def test_tie_breaks_can_be_reordered_after_play_has_begun(event, send):
    draw(event)
    order = {"ranking-swiss-shown": 1, "ranking-swiss-0": "wins", "ranking-swiss-2": "lot"}
    send("stage", event.pk, 1, **order, **{"swiss-shown": 1, "swiss-rounds": 2})
    stage = event.stages.get()
    assert (stage.ranking, stage.format_options["rounds"]) == (["wins", "lot"], 2)


def test_a_tie_at_the_cut_is_pointed_out_and_a_play_off_settles_it(club, client, send):
    event = make_event(club, format="swiss", names=list("ABCD"), format_options={"rounds": 1})
    stages.add_stage(event, COMMAND, format="knockout", qualifiers=3)
    send("by_hand", event.pk, number=1, tables="A, C\nB, D")
    alphabet_wins(event)
    assert (
        "level for the last place" in client.get(reverse("director:rounds", args=[event.pk])).text
    )
    c, d = ids(event, "CD")
    send("split", event.pk, 1, entry=[c, d], **{f"place-{c}": 4, f"place-{d}": 3})
    assert ranking(event)[2:] == [("D", 3), ("C", 4)]
    draw(event)
    assert d in event.stages.last().lineup


@pytest.mark.parametrize("format", ["free", "swiss", "round_robin", "knockout", "lives"])
def test_every_page_opens_before_and_after_a_draw(club, client, send, format):
    event = make_event(club, format=format, names=5)
    pages = [(name,) for name in ("entries", "rounds", "by_hand", "ties", "settings", "new_stage")]
    pages += [("stage", 1), ("entry", entry(event, "P1").pk)]
    for _ in range(2):
        for name, *args in pages:
            address = reverse(f"director:{name}", args=[event.pk, *args])
            assert event.name in client.get(address, follow=True).text
        send("draw", event.pk, number=1, stay=1)


@pytest.mark.parametrize("junk", ["", "-1", "x", "9" * 30, "²"])
def test_nonsense_in_a_button_is_refused_in_words(event, send, junk):
    draw(event)
    assert "notice error" in send("draw", event.pk, number=junk)
    assert "notice error" in send("swap", event.pk, 1, one=junk, other=junk)
    assert "notice error" in send("round_date", event.pk, 1, date=junk)
    assert "notice error" in send("split", event.pk, 1, entry=junk, how="lot")


def test_saving_with_a_format_that_does_not_suit_picks_no_other_in_silence(club, send):
    page = send("new_event", club.slug, **BASICS | {"game": "snapszer", "format": "lives"})
    assert "field-error" in page
    assert not club.events.exists()
