"""A yes on any page covers what the page showed, and nothing that has happened since."""

import pytest

from leagues.core.actors import COMMAND
from leagues.core.records import load_event
from leagues.events.services import entries, stages
from leagues.models import Event, Penalty, Scorecard
from leagues.rounds.services import rounds
from scoring.standings import qualifiers
from tests.factories import add_deal, draw, hand_in, make_event, make_table
from tests.leagues.pages import answer_to
from tests.leagues.rounds.night import alphabet_wins, entry, play_rounds
from tests.leagues.scorecards.helpers import Form, address

AGAIN = "Something has changed since you looked"


def test_undoing_a_round_does_not_void_a_result_saved_after_the_list_was_shown(club, send):
    event = make_event(club, format="swiss", names=4)
    first, second = draw(event)
    hand_in(first, totals=[1, 0])
    asked = send("undo", event.pk, 1)
    assert "table 2" not in asked
    hand_in(second, totals=[1, 0])
    asked_again = send("undo", event.pk, 1, confirm=answer_to(asked))
    assert AGAIN in asked_again
    assert "Round 1, table 2" in asked_again
    assert Scorecard.objects.filter(state="finished").count() == 2
    send("undo", event.pk, 1, confirm=answer_to(asked_again))
    assert not event.rounds.exists()


def test_a_further_deal_at_a_listed_table_is_asked_about_too(club, send):
    event = make_event(club, format="swiss", names=2, options={"deals": 3})
    (card,) = draw(event)
    add_deal(card, {"scores": [1, 0]})
    asked = send("undo", event.pk, 1)
    add_deal(card, {"scores": [1, 0]})
    assert AGAIN in send("undo", event.pk, 1, confirm=answer_to(asked))


@pytest.mark.parametrize("bare", ["1", "on", "True", "true"])
def test_a_bare_yes_confirms_nothing(club, send, bare):
    event = make_event(club, format="swiss", names=list("ABCD"))
    play_rounds(event, 1)
    send("undo", event.pk, 1, confirm=bare)
    assert event.rounds.exists()


def test_closing_the_check_in_spares_someone_entered_after_the_list_was_shown(club, send):
    event = make_event(club, format="swiss", names=["Ann", "Bea"])
    entries.update_entry(entry(event, "Ann"), COMMAND, checked_in=True)
    asked = send("close_check_in", event.pk)
    assert "<li>Bea</li>" in asked
    send("entries", event.pk, players="Cy")
    asked_again = send("close_check_in", event.pk, confirm=answer_to(asked))
    assert not event.entries.exclude(withdrawn_in=None).exists()
    send("close_check_in", event.pk, confirm=answer_to(asked_again))
    assert event.entries.exclude(withdrawn_in=None).count() == 2


def test_finishing_asks_again_about_a_table_opened_meanwhile(club, send):
    event = make_event(club, names=4)
    make_table(event, [0, 1])
    asked = send("finish", event.pk)
    make_table(event, [2, 3])
    asked_again = send("finish", event.pk, confirm=answer_to(asked))
    assert "2 tables have no result yet" in asked_again
    send("finish", event.pk, confirm=answer_to(asked_again))
    assert Event.objects.get().finished_at


def test_deleting_an_event_asks_again_once_people_have_entered(club, send):
    event = make_event(club)
    asked = send("delete", event.pk)
    send("entries", event.pk, players="Ann")
    asked_again = send("delete", event.pk, confirm=answer_to(asked))
    assert Event.objects.exists()
    send("delete", event.pk, confirm=answer_to(asked_again))
    assert not Event.objects.exists()


def test_a_penalty_that_upsets_the_next_stage_asks_again_after_a_result_there(club, send):
    event = make_event(club, format="round_robin", names=list("ABCD"))
    stages.add_stage(event, COMMAND, format="knockout", qualifiers=2)
    play_rounds(event, 3)
    (final,) = draw(event)
    penalty = {"points": 9, "stage": 1, "reason": "Late"}
    asked = send("penalise", event.pk, entry(event, "A").pk, **penalty)
    hand_in(final, totals=[1, 0])
    assert AGAIN in send(
        "penalise", event.pk, entry(event, "A").pk, confirm=answer_to(asked), **penalty
    )
    assert not Penalty.objects.exists()


def test_a_draw_waits_until_its_cautions_were_seen_and_then_keeps_them(club, send):
    event = make_event(club, format="swiss", names=list("ABCD"))
    entries.update_entry(entry(event, "A"), COMMAND, checked_in=True)
    shown = send("draw", event.pk, number=1)
    assert "3 entries have not checked in" in shown
    assert not event.rounds.exists()
    send("draw", event.pk, number=1, confirm=answer_to(shown))
    assert [each["code"] for each in event.rounds.get().warnings] == ["not_checked_in"]


def test_a_draw_by_a_program_warns_of_a_tie_at_the_cut_and_a_swap_keeps_that(club, api, send):
    event = make_event(club, format="swiss", names=list("ABCD"), format_options={"rounds": 1})
    stages.add_stage(event, COMMAND, format="swiss", qualifiers=3)
    draw(event)
    alphabet_wins(event)
    drawn = rounds.draw_round(event, 2, COMMAND)
    seated, bye = drawn.scorecards.get().seats.first().entry_id, drawn.sit_outs.get().entry_id
    assert "Places swapped." in send("swap", event.pk, 2, one=seated, other=bye)
    (warning,) = api.get("clubs/club/events/night/rounds/2/")["warnings"]
    assert "level for the last place" in warning


def test_a_draw_by_hand_asks_about_a_tie_at_the_cut_before_it_is_saved(club, send):
    event = make_event(club, format="swiss", names=list("ABCD"), format_options={"rounds": 1})
    stages.add_stage(event, COMMAND, format="swiss", qualifiers=3)
    send("by_hand", event.pk, number=1, tables="A, C\nB, D")
    alphabet_wins(event)
    *_, third = qualifiers(load_event(event).current.plain, 3)
    typed = {"number": 2, "tables": "A, B", "byes": "C" if third == entry(event, "C").pk else "D"}
    asked = send("by_hand", event.pk, **typed)
    assert "level for the last place" in asked
    assert "Round 2 is drawn." in send("by_hand", event.pk, confirm=answer_to(asked), **typed)


def test_the_desk_says_why_it_asks_again(club, client, send):
    event = make_event(club, format="knockout", names=4, options={"deals": 2})
    semi_finals = draw(event)
    for card in semi_finals:
        hand_in(card, totals=[1, 0])
    (final,) = draw(event)
    form = Form(client.get(address(semi_finals[0], "result", "winners")))
    asked = form.send(winners=1)
    assert AGAIN not in asked.text
    add_deal(final, {"scores": [1, 0]})
    assert AGAIN in Form(asked).send("confirm").text
    assert Scorecard.objects.get(pk=final.pk).state == "playing"
