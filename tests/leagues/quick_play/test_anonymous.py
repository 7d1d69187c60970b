"""No test here may touch the database, so none of these pages does."""

import json
from random import Random

import pytest
from django.test import Client

from games.made_up import made_up_deal
from games.registry import GAMES
from games.rules import resolve_rules
from leagues.core.wording import Translated
from leagues.quick_play.pages.forms import NamesForm
from leagues.scorecards.display.score_sheet import match_sheet
from leagues.scorecards.pages.forms.deal import DealForm


def as_typed(form):
    return {f.name: f.value() for f in form if f.value() is not None and f.value() is not False}


def start(game="points", names=("Ann", "Bea"), **fields):
    typed = {f"player{number}": name for number, name in enumerate(names, 1)}
    data = as_typed(NamesForm(GAMES[game], None)) | typed | fields
    return Client(enforce_csrf_checks=True).post(f"/play/{game}/", data)


def send(page, action, deal=None, **fields):
    match, address = page.context["match"], f"/play/match/{page.context['id']}/"
    data = {"match": page.context["match_as_json"], "version": match.version, "do": action}
    return Client().post(f"{address}deals/{deal}/" if deal else address, data | fields)


def scored(*deals, **fields):
    page = start(**fields)
    for first, second in deals:
        page = send(page, "save", scores_0=first, scores_1=second)
    return page


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_is_scored_with_the_desks_form(game):
    count = game.usual_table_size * game.team_sizes[0]
    page = start(game.key, [f"P{number}" for number in range(count)])
    match = page.context["match"]
    after = match.with_deal(1, made_up_deal(match.rules, len(match.names), Random(1), 0))
    filled = DealForm(match_sheet(after.sheet, after.deals, Translated(sides=match.names)), 1)
    saved = send(page, "save", **as_typed(filled))
    assert saved.context["match"].sheet.match.totals == after.sheet.match.totals
    assert "Deal 1 saved." in saved.text
    assert not saved.cookies


def test_only_the_options_that_were_changed_override_the_chosen_preset():
    rules = start("snerts", preset="nerts", target=50).context["match"].rules
    assert rules == resolve_rules("snerts", "nerts", {"target": 50})


@pytest.mark.parametrize(
    ("names", "fields", "fault"),
    [
        (["Ann"], {}, "This needs 2 players, and you have 1."),
        (["Ann", " ANN"], {}, "Two players are called ANN."),
        (["Ann", "Bea"], {"deals": 2, "circuits": 2}, "not both"),
    ],
)
def test_a_refused_start_says_why_and_keeps_the_names(names, fields, fault):
    page = start("schnapsen", names, **fields)
    assert page.status_code == 400
    assert fault in page.text
    assert 'value="Ann"' in page.text


def test_names_stay_text():
    assert "<b>Ann" not in scored((1, 0), names=['"><b>Ann', "Bea"]).text


def test_an_impossible_deal_is_refused_and_stays_in_the_form():
    page = send(start(zero_sum="on"), "save", scores_0=5, scores_1=-4)
    assert (page.status_code, page.context["match"].deals) == (400, ())
    assert 'value="-4"' in page.text


def test_a_deal_typed_before_another_change_is_not_saved_unseen():
    page = send(scored((1, 0)), "save", version=1, scores_0=1, scores_1=0)
    assert "The match has changed" in page.text
    assert len(page.context["match"].deals) == 1


def test_a_removal_that_ends_the_match_earlier_is_asked_about():
    page = scored((-5, 0), (10, 0), (1, 0), target=10)
    asked = send(page, "remove", deal=1)
    assert 'name="ends_at" value="1"' in asked.text
    assert "Ann wins." in send(asked, "remove", deal=1, ends_at=1).text


def test_an_undone_deal_is_spelt_out():
    assert "Deal 2 removed. Points: Ann (7), Bea (8)" in send(scored((1, 0), (7, 8)), "remove").text


@pytest.mark.parametrize("match", ["", "[" * 5000, "9" * 5000, json.dumps({"game": "snerts"})])
def test_a_damaged_match_gets_a_plain_answer(match):
    page = Client().post("/play/match/abc/", {"match": match})
    assert page.status_code == 400
    assert "This match cannot be opened" in page.text


def test_the_api_ends_a_match_where_it_stands(visitor):
    match = {"game": "points", "preset": "running", "sides": 2, "deals": [{"scores": [1, 2]}]}
    assert not visitor.post("score/", match)["finished"]
    assert visitor.post("score/", match | {"closed": True})["winners"] == [1]
    assert visitor.post("score/", match | {"closed": 1}, status=400)["field"] == "closed"
