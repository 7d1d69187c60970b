import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from games.base import DealScore, Game, Preset
from games.fields import Choice, Flag, PerSide, Side, Whole, read_fields
from games.messages import term
from games.registry import GAMES
from games.rules import resolve_rules
from leagues.scorecards.display.short_names import short_names
from leagues.scorecards.services import seats
from tests.factories import add_deal, change, entry_ids, make_event, make_table
from tests.leagues.scorecards.helpers import (
    Form,
    add_decks,
    address,
    claim,
    deals_of,
    sheet_of,
    table_of,
    text_of,
)

SNAPSZER = {"partner": 2, "won": "yes", "band": "under_33"}
TYPED = [
    ("schnapsen", {"by": 1, "band": "under_33"}, (0, 2)),
    ("schnapsen", {"by": 1, "ending": "close_failed", "points": 0}, (3, 0)),
    ("sixty_six", {"by": 0, "band": "no_trick", "ending": "draw"}, (0, 0)),
    ("snapszer", SNAPSZER | {"kontra": 2, "called_card": "TH"}, (8, 0, 8, 0)),
    ("snapszer", SNAPSZER | {"partner": "nobody", "won": "no"}, (0, 2, 2, 2, 0)),
    ("snapszer", SNAPSZER | {"ending": "snapszer"}, (6, 0, 6, 0)),
    ("snapszer", SNAPSZER | {"ending": "thrown_in"}, (0, 2, 0, 2)),
    ("snapszer", SNAPSZER | {"ending": "redeal", "kontra": 1}, (0, 0, 0, 0)),
    ("snapszer_two", {"by": 1, "ending": "snapszer", "won": "no", "kontra": 1}, (12, 0)),
    ("snapszer_three", {"won": "no", "band": "under_33"}, (0, 2, 2)),
    ("snapszer_three", {"ending": "thrown_in", "held_ace": "on", "kontra": 1}, (0, 4, 4)),
    ("bauernschnapsen", {"by": 1, "won": "yes", "band": "no_trick", "last_trick": "on"}, (0, 1)),
    ("dreierschnapsen", {"contract": "gang", "won": "no", "band": "no_trick"}, (0, 9, 9)),
    ("dreierschnapsen", {"contract": "redeal", "won": "no"}, (0, 0, 0)),
    ("snerts", {"played_0": 20, "left_0": 0, "played_2": 3, "left_2": 9, "caller": 0}, (20, 0, -6)),
    ("german_whist", {"tricks_0": 10, "tricks_1": 16}, (0, 1)),
    ("briscola", {"points_0": 61, "points_1": 59}, (1, 0)),
    ("briscola_chiamata", {"caller": 1, "partner": "nobody", "points": 70}, (-1, 4, -1, -1, -1)),
    ("le_truc", {"winner": 1, "raises": 2, "folded": "on"}, (0, 4)),
    ("le_truc", {"winner": "nobody"}, (0, 0)),
    ("points", {"scores_0": "−4", "scores_1": " 0 "}, (-4, 0)),
]


def test_every_game_has_a_typed_example():
    assert {game for game, *_ in TYPED} == set(GAMES)


@pytest.mark.parametrize(("game", "typed", "points"), TYPED)
def test_a_typed_deal_scores_and_survives_an_untouched_correction(club, desk, game, typed, points):
    card = table_of(club, game, len(points))
    saved = Form(desk.get(address(card))).send(**typed)
    assert "Deal 1 saved" in text_of(saved)
    assert sheet_of(card).match.deals[0].score.points == points

    (before,) = deals_of(card)
    assert "Deal 1 saved" in text_of(Form(desk.get(address(card, "deal", 1))).send())
    declared = GAMES[game].facts
    assert read_fields(declared, deals_of(card)[0], len(points)) == read_fields(
        declared, before, len(points)
    )


@pytest.mark.parametrize("game", GAMES)
def test_the_style_sheet_can_hide_every_part_of_a_games_form(club, desk, game):
    card = make_table(make_event(club, game, names=resolve_rules(game).game.table_sizes[-1]))
    part = re.compile(r'data-part="(\d+)"')
    styles = Path(finders.find("kibitz/desk.css")).read_text("utf-8")
    assert set(part.findall(desk.get(address(card)).text)) <= set(part.findall(styles))


@pytest.mark.parametrize(
    ("given", "is_open"), [({}, False), ({"points": 0}, True), ({"called_card": "TH"}, True)]
)
def test_a_correction_unfolds_the_details_that_the_deal_has(club, desk, given, is_open):
    card = table_of(club, "snapszer", 4)
    add_deal(card, {"caller": 0, "ending": "claim", "won": True, "band": "no_trick"} | given)
    page = desk.get(address(card, "deal", 1)).text
    assert (" open><summary>Called card and exact points" in page) == is_open


class Invented(Game):
    key = "invented"
    name = summary = term("Invented")
    table_sizes = range(2, 3)
    usual_table_size = 2
    presets = {"plain": Preset(name, {})}
    facts = (
        PerSide("tricks", term("Tricks"), 0, 9, required=True),
        Side("bidder", term("Bidder"), required=True),
        Choice("trumps", term("Trumps"), {"red": term("Red"), "black": term("Black")}),
        Whole("bid", term("Bid"), 1, 9, default=1),
        Flag("doubled", term("Doubled"), default=False),
    )

    def score(self, facts, options, sides):
        return DealScore(tuple(facts["tricks"]), term("tricks"))


def test_a_new_game_gets_a_form_from_its_declaration(club, desk, monkeypatch):
    monkeypatch.setitem(GAMES, "invented", Invented())
    card = table_of(club, "invented")
    saved = Form(desk.get(address(card))).send(tricks_0=4, tricks_1=5, bidder=1, trumps="red")
    assert deals_of(card) == [
        {"tricks": [4, 5], "bidder": 1, "trumps": "red", "bid": 1, "doubled": False}
    ]
    assert "Tricks: Anna (4), Bea (5) · Bidder: Bea · Trumps: Red" in text_of(saved)


@pytest.mark.parametrize(
    ("wrong", "field", "reason"),
    [
        ({"left_1": "4", "caller": "1"}, "left_1", "Whoever calls has no cards left"),
        ({"played_1": "53"}, "played_1", "from 0 to 52"),
        ({"played_1": "1o"}, "played_1", "Enter a whole number"),
        ({"left_1": ""}, "left_1", "Give both numbers"),
        ({"caller": ""}, "caller", "Choose one"),
    ],
)
def test_an_impossible_deal_is_refused_beside_its_field(club, desk, wrong, field, reason):
    card = table_of(club, "snerts")
    typed = {"played_0": "9", "left_0": "0", "played_1": "7", "left_1": "2", "caller": "0"} | wrong
    refused = Form(desk.get(address(card))).send(**typed)
    again = Form(refused)
    assert (refused.status_code, again.invalid, deals_of(card)) == (400, {field}, [])
    assert reason in text_of(refused)
    assert {name: again.values.get(name, "") for name in typed} == typed


def test_forms_use_the_names_of_the_clubs_decks(club, desk):
    card = table_of(club, "snapszer", 4)
    add_decks(club, "red", pattern="tell", size=32)
    page = text_of(desk.get(address(card)))
    assert "Over of Acorns" in page
    assert "Queen" not in page


def test_shortened_names_still_tell_people_apart():
    names = ["Anna Berger (senior)", "Anna Berger (junior)", "Jörg Müller", "Bea"]
    assert short_names(names) == [
        ("Anna", "(senior)"),
        ("Anna", "(junior)"),
        ("Jörg", "Müller"),
        ("Bea", ""),
    ]
    assert short_names(["Christian", "Christiane"]) is None


@pytest.mark.parametrize("junk", ["", "0", "-1", "9" * 5000, "²", "\0", "<b>"])
def test_junk_in_any_input_never_changes_a_saved_deal(club, desk, junk):
    card = table_of(club, "schnapsen", options={"target": 99})
    add_deal(card, claim(0))
    for name in ("number", "add_as", "version", "key", "by", "points"):
        typed = {"by": 1, "band": "no_trick", name: junk}
        assert Form(desk.get(address(card))).send(**typed).status_code in (200, 400, 404, 409)
    assert deals_of(card)[0] == claim(0)


def test_a_form_sent_twice_counts_once(club, desk):
    card = table_of(club, "schnapsen")
    form = Form(desk.get(address(card)))
    assert [form.send(by=0, band="no_trick").status_code for _ in range(2)] == [200, 200]
    assert deals_of(card) == [claim(0)]


@pytest.mark.parametrize(("press", "kept"), [(None, [claim(1)]), ("add_as", [claim(0), claim(1)])])
def test_a_conflict_shows_both_deals_and_lets_the_scorer_choose(club, desk, press, kept):
    card = table_of(club, "schnapsen")
    older = Form(desk.get(address(card)))
    add_deal(card, claim(0))
    conflict = older.send(by=1, band="no_trick")
    assert (conflict.status_code, deals_of(card)) == (409, [claim(0)])
    assert "Deal 1, as saved How it ended: Claimed 66 · By whom: Anna" in text_of(conflict)
    assert "Yours How it ended: Claimed 66 · By whom: Bea" in text_of(conflict)
    Form(conflict).send(press)
    assert deals_of(card) == kept


def test_a_slip_of_the_finger_on_an_old_page_does_not_hide_the_conflict(club, desk):
    card = table_of(club, "schnapsen")
    older = Form(desk.get(address(card)))
    add_deal(card, claim(0))
    refused = older.send(band="no_trick")
    assert Form(refused).send(by=1).status_code == 409
    assert deals_of(card) == [claim(0)]


def test_the_back_button_cannot_turn_a_saved_deal_into_another(club, desk):
    card = table_of(club, "schnapsen")
    form = Form(desk.get(address(card)))
    form.send(by=0, band="no_trick")
    assert "Someone else changed" in text_of(form.send(by=1, band="no_trick"))
    assert deals_of(card) == [claim(0)]


def test_numbers_typed_for_someone_who_has_just_left_are_kept(club, desk):
    card = table_of(club, "points", 3)
    older = Form(desk.get(address(card)))
    seats.leave_table(card, entry_ids(card.event)[2], change(card))
    refused = Form(older.send(scores_0=1, scores_1=2, scores_2=3)).send()
    assert "Cili has left" in text_of(refused)
    assert Form(refused).values["scores_2"] == "3"


def test_deals_that_a_correction_would_void_are_shown_first(club, desk):
    card = table_of(club, "schnapsen")
    for _ in range(6):
        add_deal(card, claim(0, "33_up"))
    warned = Form(desk.get(address(card, "deal", 3))).send(band="no_trick")
    assert "would void: Deal 6 " in text_of(warned)
    assert len(deals_of(card)) == 6
    done = Form(warned).send("confirm")
    assert len(deals_of(card)) == 5
    assert "Deal 6 voided" in text_of(done)


def test_a_confirmation_covers_only_what_was_shown(club, desk):
    card = table_of(club, "points", options={"target": 10, "deals": None})
    for _ in range(4):
        add_deal(card, {"scores": [1, 0]})
    warned = Form(desk.get(address(card, "deal", 1))).send(scores_0=8)
    assert "would void: Deal 2 Deal 3 Deal 4" in text_of(Form(warned).send("confirm", scores_0=10))
    assert len(deals_of(card)) == 4


def test_the_history_says_who_changed_what_from_what(club, desk, scorer):
    card = table_of(club, "schnapsen")
    add_deal(card, claim(0))
    page = text_of(Form(desk.get(address(card, "deal", 1))).send(band="33_up"))
    assert f"Deal 1 corrected {scorer}" in page
    assert "Before: How it ended: Claimed 66 · By whom: Anna · The opponent had: no trick" in page
    assert "After: How it ended: Claimed 66 · By whom: Anna · The opponent had: 33 or more" in page


def test_undo_removes_one_deal_however_often_it_arrives_and_never_an_unseen_one(club, desk):
    card = table_of(club, "schnapsen")
    for side in (0, 1):
        add_deal(card, claim(side))
    first, older = (Form(desk.get(address(card)), "remove/") for _ in range(2))
    first.send()
    first.send()
    add_deal(card, claim(0))
    assert "nothing was done" in text_of(older.send())
    assert deals_of(card) == [claim(0), claim(0)]


def test_a_preview_explains_a_deal_without_saving_it(club, desk):
    card = table_of(club, "snapszer", 4)
    typed = SNAPSZER | {"preview": "", "caller": 0, "ending": "claim", "kontra": 2}
    verdict = desk.get(address(card), typed).json()["verdict"]
    assert verdict == "Anna (+8), Cili (+8) · under 33: 2 × Rekontra 4 = 8"
    assert deals_of(card) == []


def test_a_failed_close_keeps_its_band_for_a_later_change_of_rules(club, desk):
    card = table_of(club, "snapszer_two", options={"failed_close": "one"})
    Form(desk.get(address(card))).send(ending="close_failed", by=0, band="no_trick")
    assert resolve_rules("snapszer_two").score_deal(deals_of(card)[0], 2).points == (0, 3)
    assert sheet_of(card).match.totals == (0, 1)
