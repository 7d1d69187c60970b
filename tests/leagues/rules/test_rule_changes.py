import pytest
from django.urls import reverse

from games.errors import Conflict
from games.rules import resolve_rules
from leagues.core.actors import COMMAND
from leagues.models import Deal, LogEntry, Scorecard
from leagues.rules.services.rule_changes import RulesNeedConfirmation, change_rules, preview_rules
from leagues.scorecards.services.editing import Change, StaleVersion
from leagues.scorecards.services.opening import open_scorecard
from leagues.scorecards.services.scorekeeping import save_deal
from tests.factories import add_deal, draw, hand_in, make_event, make_table, standings_rows
from tests.leagues.scorecards.helpers import claim

# With a penalty of 1 the first side leads 30 to 27; with none the second leads 32 to 30.
HAND = {"played": [30, 32], "left": [0, 5], "caller": 0}
ONE_HAND = {"target": None, "deals": 1}


def altered(event, **options):
    return resolve_rules(event.game, event.preset, event.options | options)


def played(event, *deals):
    card = make_table(event)
    for facts in deals:
        add_deal(card, facts)
    return card


@pytest.fixture
def snerts(club):
    event = make_event(club, "snerts", names=["Ada", "Ben"], options=ONE_HAND)
    played(event, HAND)
    return event


def test_before_play_the_rules_simply_change(club):
    event = make_event(club, "schnapsen", names=2)
    change_rules(event, altered(event, target=9), COMMAND)
    event.refresh_from_db()
    assert event.options["target"] == 9
    assert LogEntry.objects.get(action="rules_changed").before["options"]["target"] == 7


def test_a_new_winner_is_shown_first_and_saved_only_when_confirmed(snerts):
    rules = altered(snerts, penalty=0)
    with pytest.raises(RulesNeedConfirmation) as caught:
        change_rules(snerts, rules, COMMAND)
    (table,) = caught.value.preview.tables
    assert (table.before.sheet.winners, table.after.sheet.winners) == ((0,), (1,))
    assert [(move.before, move.after) for move in caught.value.preview.ranks] == [(2, 1), (1, 2)]
    assert standings_rows(snerts)[0]["name"] == "Ada"
    change_rules(snerts, rules, COMMAND, confirm=caught.value.preview.fingerprint)
    assert [(r["name"], r["metrics"]["score"]) for r in standings_rows(snerts)] == [
        ("Ben", 32),
        ("Ada", 30),
    ]


def test_a_confirmation_does_not_cover_results_that_came_in_after_the_preview(snerts):
    rules = altered(snerts, penalty=0)
    seen = preview_rules(snerts, rules).fingerprint
    played(snerts, HAND)
    with pytest.raises(RulesNeedConfirmation):
        change_rules(snerts, rules, COMMAND, confirm=seen)


def test_a_lower_target_voids_later_deals_and_keeps_them_in_the_log(club):
    event = make_event(club, "schnapsen", names=2)
    card = played(event, claim(0), claim(0), claim(1))
    old_page = Change(COMMAND, open_scorecard(card.pk).scorecard.version)
    preview = change_rules(event, altered(event, target=5), COMMAND, confirm=True)
    assert [(each.kind, each.key) for each in preview.voided] == [("deal", 3)]
    opened = open_scorecard(card.pk)
    assert (opened.scorecard.state, opened.sheet.winners, Deal.objects.count()) == (
        "finished",
        (0,),
        2,
    )
    assert LogEntry.objects.get(action="deal_voided").before == {"facts": claim(1)}
    with pytest.raises(StaleVersion):
        save_deal(card, 2, claim(1), old_page)


def test_a_higher_target_leaves_finished_matches_finished(club):
    event = make_event(club, "schnapsen", names=2)
    by_deals, by_slip = played(event, claim(0), claim(0), claim(0)), make_table(event)
    hand_in(by_slip, totals=[7, 3])
    change_rules(event, altered(event, target=12), COMMAND, confirm=True)
    assert [open_scorecard(card.pk).sheet.winners for card in (by_deals, by_slip)] == [(0,), (0,)]
    assert standings_rows(event)[0]["played"] == 2


def test_rules_that_forbid_a_recorded_deal_are_refused_naming_it(club):
    event = make_event(club, "snapszer", names=4)
    played(event, {"caller": 0, "ending": "claim", "won": True, "band": "33_up", "kontra": 3})
    with pytest.raises(Conflict, match=r"deal 1 at table 1 of round 1.*Subkontra"):
        change_rules(event, altered(event, max_kontra=1), COMMAND, confirm=True)
    event.refresh_from_db()
    assert event.options["max_kontra"] == 3


@pytest.fixture
def cup(club):
    event = make_event(club, "snerts", "knockout", names=4, options=ONE_HAND)
    first, second = draw(event)
    add_deal(first, HAND)
    add_deal(second, {"played": [30, 2], "left": [0, 5], "caller": 0})
    add_deal(draw(event)[0], HAND)
    return event


def test_a_new_semi_final_winner_voids_the_final(cup):
    final = cup.scorecards.get(round__number=2)
    preview = change_rules(cup, altered(cup, penalty=0), COMMAND, confirm=True)
    assert [(each.kind, each.key) for each in preview.voided] == [("scorecard", final.pk)]
    assert Scorecard.objects.get(pk=final.pk).state == "void"
    ranks = {row["entry"]: row["rank"] for row in standings_rows(cup)}
    assert all(ranks[move.entry] == move.after for move in preview.ranks)
    promoted = open_scorecard(preview.tables[0].before.id).entries[1]
    assert promoted in open_scorecard(draw(cup)[0].pk).entries


def test_a_knock_out_match_that_becomes_level_is_played_on(club):
    event = make_event(club, "snerts", "knockout", names=2, options=ONE_HAND)
    (card,) = draw(event)
    add_deal(card, {"played": [30, 30], "left": [0, 5], "caller": 0})
    change_rules(event, altered(event, penalty=0), COMMAND, confirm=True)
    assert open_scorecard(card.pk).scorecard.state == "playing"


def test_the_page_shows_the_consequences_and_then_saves(client, director, snerts):
    client.force_login(director)
    address = reverse("rules:change", args=[snerts.pk])
    typed = {name: value for name, value in snerts.options.items() if value is not None}
    typed |= {"preset": "snerts", "penalty": 0}
    shown = client.post(address, typed)
    assert "What the new rules would change" in shown.text
    snerts.refresh_from_db()
    assert snerts.options["penalty"] == 1
    client.post(address, typed | {"confirm": shown.context["preview"].fingerprint})
    assert standings_rows(snerts)[0]["name"] == "Ben"
