from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from games.errors import Refusal
from leagues.core.actors import COMMAND
from leagues.events.services import entries, events
from leagues.models import HouseRules, Scorecard
from leagues.personal.services import links
from leagues.quick_play.services.club_games import play_again
from leagues.quick_play.services.visibility import set_public
from tests.factories import add_deal, make_club, make_event
from tests.leagues.api.caller import Caller
from tests.leagues.quick_play.helpers import members, play, start, table, tallies
from tests.leagues.ratings.past import evening, ratings


def phone_of(player):
    client = Client()
    client.get(reverse("personal:link", args=links.issue([player], COMMAND)))
    return client


def api_of(player):
    caller = Caller()
    caller.client = Client(headers={"Authorization": f"Token {links.issue([player], COMMAND)[0]}"})
    return caller


def test_a_familys_first_game_counts_at_once_and_stays_private(club, client):
    play(club, {"Ann Bea": 5, "Cy Dee": 3})
    assert tallies(club) == {"Ann": (1, 1), "Bea": (1, 1), "Cy": (1, 0), "Dee": (1, 0)}
    assert len(ratings(club).rows) == 4
    assert not table(club).under_way
    assert not table(club, public=True).rows
    assert club.name not in client.get("/").text
    assert "Ann" not in client.get("/c/club/~quick-play/").text


def test_a_club_that_publishes_its_tables_shows_its_quick_games_there(club, client):
    evening(club, "night", [[2, 1]])
    play(club, {"Ann": 1, "Zoe": 2})
    assert [row["name"] for row in table(club, public=True).rows] == ["Ann", "Bea", "Zoe"]
    assert "Zoe" in client.get("/c/club/~quick-play/").text


def test_the_choice_of_public_or_private_holds_for_past_and_coming_games(club):
    play(club, {"Ann": 1, "Bea": 2})
    set_public(club, True, COMMAND)
    play(club, {"Ann": 7, "Bea": 2}, game="schnapsen")
    assert tallies(club, public=True) == {"Ann": (2, 1), "Bea": (2, 1)}
    make_event(club)
    set_public(club, False, COMMAND)
    assert not start(club, "Ann", "Bea", game="snerts").event.public
    assert not table(club, public=True).rows


def test_there_is_one_event_for_each_day_and_rules_and_no_list_shows_it(club, client, scorer):
    make_event(club)
    first, second = start(club, "Ann", "Bea"), start(club, "Ann", "Cy")
    other_rules = start(club, "Ann", "Bea", lowest_wins=True)
    assert first.event == second.event != other_rules.event
    club.events.update(date=first.event.date - timedelta(days=1))
    assert start(club, "Ann", "Bea").event not in (first.event, other_rules.event)
    client.force_login(scorer)
    for address in ("/admin/clubs/club/", "/c/club/", "/c/club/~calendar.ics"):
        assert "Quick play:" not in client.get(address).text


@pytest.mark.parametrize(
    "meddle",
    [
        lambda event: events.finish_event(event, COMMAND),
        lambda event: entries.withdraw(event.entries.first(), COMMAND),
    ],
)
def test_what_staff_do_to_the_days_event_does_not_stop_play(club, meddle):
    first = play(club, {"Ann": 1, "Bea": 2})
    meddle(first.event)
    assert play_again(first, COMMAND).event != first.event


def test_a_second_tap_leads_to_the_same_match(club):
    done = play(club, {"Ann": 1, "Bea": 2}, deals=2, target=2)
    assert start(club, "Bea", "Ann") == start(club, "Bea", "Ann")
    fresh = play_again(done, COMMAND)
    add_deal(fresh, {"scores": [1, 0]})
    assert play_again(done, COMMAND) == fresh
    assert fresh.sides == done.sides


@pytest.mark.slow
def test_phones_that_start_at_once_share_one_event_and_one_match(club):
    members(club, "Ann", "Bea")
    together = Barrier(4)

    def tap(_):
        together.wait()
        try:
            return start(club, "Ann", "Bea").pk
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as phones:
        assert len(set(phones.map(tap, range(4)))) == 1
    assert club.events.count() == 1


@pytest.mark.parametrize("sides", [["Ann"], ["Ann", "Ann"], ["Ann Bea", "Cy"]])
def test_a_refused_start_leaves_no_event_behind(club, sides):
    with pytest.raises(Refusal):
        start(club, *sides, game="schnapsen")
    assert not club.events.exists()


def test_a_member_starts_scores_and_repeats_only_their_own_match(club):
    ann, bea, cy = members(club, "Ann", "Bea", "Cy")
    phone, address = phone_of(ann), reverse("personal:quick_game", args=["club", "points"])
    refused = phone.post(address, {"entries": [bea.pk, cy.pk], "rules": "classic"})
    assert "only start a match that you play in" in refused.text
    chosen = {"entries": [ann.pk, bea.pk], "order": f"{bea.pk} {ann.pk}", "rules": "classic"}
    sheet = phone.post(address, chosen).url
    phone.post(sheet, {"version": 1, "number": 1, "scores_0": 9, "scores_1": 1})
    assert tallies(club) == {"Bea": (1, 1), "Ann": (1, 0)}
    again = reverse("personal:quick_again", args=["club", Scorecard.objects.get().pk])
    assert phone_of(cy).post(again).status_code == 404
    assert "Bea" not in phone_of(cy).get(reverse("personal:quick_play", args=["club"])).text
    assert phone.post(again).url == phone_of(bea).post(again).url != sheet


def test_a_match_started_by_mistake_is_dropped_by_its_players_until_it_has_a_score(club):
    make_event(club)
    mistake, begun = start(club, "Ann", "Bea", deals=2), start(club, "Bea", "Ann", deals=2)
    add_deal(begun, {"scores": [1, 0]})
    ann, cy = members(club, "Ann", "Cy")
    api_of(cy).post(f"scorecards/{mistake.pk}/call-off/", {"version": 1}, status=403)
    refused = api_of(ann).post(f"scorecards/{begun.pk}/call-off/", {"version": 2}, status=409)
    assert refused["code"] == "cannot_call_off"
    phone, drop = phone_of(ann), reverse("personal:quick_drop", args=["club", mistake.pk])
    phone.post(drop)
    assert [each.scorecard for each in phone.post(drop, follow=True).context["playing"]] == [begun]


def test_a_member_is_not_shown_hidden_names_but_their_own(club):
    ann, _ = members(club, "Ann", "Shy")
    club.players.update(hidden=True)
    page = phone_of(ann).get(reverse("personal:quick_game", args=["club", "snerts"])).text
    assert 'data-name="Ann"' in page
    assert "Shy" not in page


def test_house_rules_are_offered_first_and_a_newcomer_keeps_the_ticks(club, client, director):
    (ann,) = members(club, "Ann")
    own = HouseRules.objects.create(
        club=club, name="Ours", game="snerts", preset="nerts", options={"target": 30}
    )
    client.force_login(director)
    address = reverse("staff:quick_game", args=["club", "snerts"])
    rules = client.get(address).context["form"]["rules"].value()
    form = client.post(address, {"entries": ann.pk, "newcomer": "Bea", "rules": rules}).context[
        "form"
    ]
    client.post(address, form.initial)
    assert Scorecard.objects.get().event.rules == own.rules
    assert club.events.get().entries.count() == 2


def test_the_api_starts_lists_and_repeats_quick_games(club, api, visitor):
    ann, bea, cy, dee = members(club, "Ann", "Bea", "Cy", "Dee")
    path, pairs = "clubs/club/quick-games/", [[ann.pk, bea.pk], [cy.pk, dee.pk]]
    game = api_of(ann).post(path, {"game": "briscola", "players": pairs}, status=201)
    api_of(cy).win(game, 1)
    again = api.post(f"scorecards/{game['id']}/again/", status=201)
    assert again["sides"] == game["sides"]
    assert [each["id"] for each in api.get(path)["results"]] == [again["id"], game["id"]]
    assert visitor.get(path)["count"] == 0
    assert api.put("clubs/club/quick-play/", {"public": True}) == {"public": True}
    assert visitor.get(path)["count"] == 2


def test_the_api_keeps_strangers_and_their_players_out(club, api, visitor):
    (ann,), (stranger,) = members(club, "Ann"), members(make_club("rival"), "Zed")
    path, body = "clubs/club/quick-games/", {"game": "points", "players": [ann.pk, stranger.pk]}
    visitor.post(path, body, status=401)
    api_of(stranger).post(path, body, status=403)
    assert api.post(path, body, status=400)["code"] == "unknown_player"


def test_two_members_who_each_start_their_game_get_one_scorecard(club):
    ann, bea = members(club, "Ann", "Bea")
    started = [
        api_of(own).post(
            "clubs/club/quick-games/", {"game": "points", "players": [own.pk, other.pk]}
        )
        for own, other in ((ann, bea), (bea, ann))
    ]
    assert started[0]["id"] == started[1]["id"]


def test_a_quick_game_weighs_a_tenth_of_an_evening(club):
    evening(club, "night", [[5, 3]], names=["Ann", "Bea"])
    play(club, {"Cy": 5, "Dee": 3})
    assert [row["total"] for row in table(club).rows] == [100, 50, 10, 5]
