"""Attendance by round and guests, through the API and the page."""

import pytest
from django.urls import reverse

from leagues.core.actors import COMMAND
from leagues.core.results import published_finishes
from leagues.events.services.entries import update_entry
from leagues.events.services.set_up import enter_players
from leagues.rounds.services.round_changes import undo_round
from tests.factories import draw, entry_ids, hand_in, make_event
from tests.leagues.pages import OpenPage


def answers(event):
    return [(each.coming, each.resting) for each in event.entries.all()]


HERE, EXCUSED, SILENT = (True, False), (False, True), (False, False)


def test_the_api_draws_those_present_and_withdraws_nobody(api):
    event, (a, b, c, d, e) = api.new_event(5, format="swiss")
    drawn = api.post(event + "rounds/", {"number": 1, "present": [a, b], "rested": [c]})
    assert [sorted(each["entries"]) for each in drawn["scorecards"]] == [[a, b]]
    assert (drawn["rested"], sorted(drawn["absent"]), drawn["by_hand"]) == ([c], [d, e], False)
    api.win(drawn["scorecards"][0])
    assert len(api.post(event + "rounds/", {"number": 2})["scorecards"]) == 2


def test_a_turnout_that_cannot_be_is_refused_with_its_cause(api):
    event, (a, b, c) = api.new_event(3, format="keizer")
    for body, status, code in [
        ({"present": [a, b], "rested": [a]}, 400, "entry_twice"),
        ({"present": [a, c + 1]}, 400, "unknown_entry"),
        ({"present": [a, b], "tables": [[a, b]]}, 400, "turnout_or_tables"),
        ({"present": [a, b], "absent": [c]}, 400, "tables_needed"),
        ({"rested": [a]}, 400, "tables_needed"),
        ({"present": [a]}, 409, "too_few_entries"),
        ({"present": []}, 409, "too_few_entries"),
    ]:
        assert api.post(event + "rounds/", {"number": 1, **body}, status=status)["code"] == code
    cup, entries = api.new_event(2, format="knockout", slug="cup")
    refused = api.post(cup + "rounds/", {"number": 1, "present": entries}, status=409)
    assert refused["code"] == "bracket_has_no_turnout"


def test_answers_fill_the_ticks_and_outlive_an_undone_draw(client, club, director):
    event = make_event(club, format="keizer", names=4)
    a, b, c, _ = event.entries.all()
    update_entry(a, COMMAND, coming=True)
    update_entry(c, COMMAND, resting=True)
    client.force_login(director)
    page = OpenPage(client.get(reverse("director:turnout", args=[event.pk])), "present")
    assert "at least 2 entries" in page.save(draw="").text
    assert "either here or excused" in page.save(draw="", present=[a.pk, c.pk]).text
    assert "Round 1 is drawn" in page.save(draw="", present=[a.pk, b.pk]).text
    assert answers(event) == [SILENT] * 4
    undo_round(event, 1, COMMAND)
    assert answers(event) == [HERE, HERE, EXCUSED, SILENT]


def test_a_page_left_open_shows_later_answers_first_and_never_draws_a_second_round(
    client, club, director
):
    event = make_event(club, format="keizer", names=3)
    a, b, c = event.entries.all()
    client.force_login(director)
    page = OpenPage(client.get(reverse("director:turnout", args=[event.pk])), "present")
    update_entry(c, COMMAND, resting=True)
    (late,) = enter_players(event, COMMAND, pasted="Late")
    told = page.save(draw="", present=[a.pk, b.pk])
    assert "meanwhile: P3, Late" in told.text
    assert "Round 1 is drawn" in OpenPage(told, "present").save(draw="").text
    sit_outs = event.rounds.get().sit_outs.values_list("entry", "kind")
    assert dict(sit_outs) == {c.pk: "rested", late.pk: "absent"}
    again = page.save(draw="", present=[a.pk, b.pk])
    assert "Nothing was saved" in again.text
    assert (again.resolver_match.url_name, event.rounds.count()) == ("rounds", 1)


def test_someone_who_was_only_ever_absent_from_a_keizer_can_be_removed(api):
    event, (a, b, c, d) = api.new_event(4, format="keizer")
    api.post(event + "rounds/", {"number": 1, "present": [a, b], "rested": [c]})
    api.delete(f"{event}entries/{c}/", status=409)
    api.delete(f"{event}entries/{d}/")
    assert api.get(event + "rounds/1/")["absent"] == []


def test_undoing_a_plain_draw_gives_back_only_what_was_answered(club):
    event = make_event(club, format="swiss", names=2)
    update_entry(event.entries.first(), COMMAND, coming=True)
    draw(event)
    undo_round(event, 1, COMMAND)
    assert answers(event) == [HERE, SILENT]


def test_a_typed_name_is_added_before_any_draw_and_later_answers_stand(client, club, director):
    event = make_event(club, format="keizer", names=2)
    a, b = event.entries.all()
    client.force_login(director)
    page = OpenPage(client.get(reverse("director:turnout", args=[event.pk])), "present")
    update_entry(b, COMMAND, resting=True)
    assert "not drawn yet" in page.save(draw="", present=a.pk, players="Gus", guest="on").text
    assert answers(event) == [HERE, EXCUSED, HERE]
    assert event.entries.last().guest and not event.rounds.exists()


@pytest.mark.parametrize("format", ["swiss", "round_robin"])
def test_a_guest_is_shown_apart_and_neither_qualifies_nor_counts_in_a_season(
    api, client, club, format
):
    event = make_event(club, format=format, names=3)
    guest, *members = entry_ids(event)
    update_entry(event.entries.first(), COMMAND, guest=True)
    path = "clubs/club/events/night/"
    api.post(path + "stages/", {"format": "knockout"})
    api.post(path + "rounds/", {"number": 1, "present": [guest, members[0]]})
    scorecard = event.scorecards.get()
    hand_in(scorecard, winners=[scorecard.sides.index([guest])])
    standings = api.get(path + "standings/")
    assert [(row["entry"], row["rank"]) for row in standings["rows"]] == list(
        zip(members, (1, 2), strict=True)
    )
    assert [(row["entry"], row["rank"]) for row in standings["guests"]] == [(guest, None)]
    for page in ("", "cross-table/", f"entries/{guest}/"):
        assert "Guest" in client.get(f"/c/club/night/{page}").text
    event.refresh_from_db()
    assert [row[0] for row in next(published_finishes([event]))] == [1, 2]
    api.post(path + "stages/1/close/")
    (final,) = api.post(path + "rounds/", {"number": 2})["scorecards"]
    assert sorted(final["entries"]) == members


def test_a_round_out_is_valued_in_the_settings_and_on_the_rule_sheet(client, club, director):
    event = make_event(club, format="swiss")
    client.force_login(director)
    settings = client.get(reverse("director:settings", args=[event.pk]))
    OpenPage(settings, "excused_limit").save(excused="0.25", excused_limit="3")
    text = client.get("/c/club/night/rules/").text
    assert "An excused round is worth 0.25." in text and "at most 3 of those" in text
