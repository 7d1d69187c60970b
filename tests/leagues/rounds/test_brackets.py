import pytest

from games.errors import Conflict
from leagues.core.actors import COMMAND
from leagues.core.confirming import NeedsConfirmation
from leagues.core.records import load_event
from leagues.events.services import entries, set_up
from leagues.models import EntryPlayer, Scorecard, SitOut
from leagues.rounds.services import brackets, round_changes
from tests.factories import draw, hand_in, make_event, standings_rows
from tests.leagues.rounds.night import (
    alphabet_wins,
    by_hand,
    entry,
    ids,
    next_round,
    pairs,
    play_rounds,
    ranking,
    seated,
    win,
)


def knockout(club, names, format="knockout", **options):
    options = {"seeding": "entry_order"} | options
    return make_event(club, format=format, names=list(names), format_options=options)


def test_an_empty_semi_final_makes_the_final_a_walkover(club):
    event = knockout(club, "ABCD")
    played, missed = by_hand(event, "AB", "CD")
    win(played, "B")
    hand_in(missed, absent=ids(event, "CD"))
    draw(event)
    record, winner = load_event(event), standings_rows(event)[0]
    assert record.is_over
    assert record.current.plain.rounds[1].tables[0].outcome.is_walkover
    assert (winner["name"], winner["rank"], winner["played"]) == ("B", 1, 1)


def test_correcting_a_quarter_final_after_the_final_voids_only_once_confirmed(club):
    event = knockout(club, "ABCDEFGH")
    play_rounds(event, 3)
    quarter = next(card for card in event.scorecards.all() if seated(card) == ["A", "H"])
    with pytest.raises(NeedsConfirmation) as asked:
        win(quarter, "H")
    doomed = event.scorecards.filter(pk__in=[each.key for each in asked.value.voided])
    assert (pairs(doomed), ranking(event)[0]) == ({"AD", "AB"}, ("A", 1))

    win(quarter, "H", confirm=True)
    assert {(card.state, bool(card.result)) for card in doomed.all()} == {("void", True)}
    assert pairs(event.rounds.get(number=2).scorecards.all()) == {"BC", "DH"}
    alphabet_wins(event)
    assert pairs(next_round(event).scorecards.all()) == {"BD"}


def test_a_correction_moves_the_bye_that_the_winner_was_given(club):
    event = knockout(club, "ABCDEF", "double_knockout")
    while not load_event(event).is_over:
        play_rounds(event, 1)
    card = event.rounds.get(number=2).scorecards.first()
    win(card, max(seated(card)), confirm=True)
    stage = load_event(event).current
    for index, round_ in enumerate(stage.plain.rounds):
        assert set(round_.byes) == set(stage.format.byes(stage.plain, index))


def test_a_late_entry_takes_a_bye_until_none_is_left(club):
    event = knockout(club, "ABC")
    draw(event)
    set_up.enter_players(event, COMMAND, pasted="D")
    assert (pairs(event.scorecards.all()), SitOut.objects.count()) == ({"BC", "AD"}, 0)
    with pytest.raises(Conflict) as refused:
        set_up.enter_players(event, COMMAND, pasted="E")
    assert str(refused.value.message).startswith("E cannot join")
    assert (event.entries.count(), club.players.count()) == (4, 4)


def test_someone_withdrawn_before_the_draw_comes_back_into_a_bye(club):
    event = knockout(club, "ABCD")
    entries.withdraw(entry(event, "B"), COMMAND)
    draw(event)
    entries.reinstate(entry(event, "B"), COMMAND)
    assert pairs(event.scorecards.all()) == {"AB", "CD"}


def test_a_first_round_bye_can_be_swapped_and_the_bracket_follows(club):
    event = knockout(club, "ABC")
    draw(event)
    round_changes.swap_seats(event, 1, *ids(event, "AC"), None)
    alphabet_wins(event)
    assert pairs(draw(event)) == {"AC"}


def test_the_two_sides_of_a_double_knock_out_cannot_be_mixed_by_a_swap(club):
    event = knockout(club, "ABCD", "double_knockout")
    play_rounds(event, 1)
    draw(event)
    with pytest.raises(Conflict, match="same point"):
        round_changes.swap_seats(event, 2, *ids(event, "AD"), None)


def test_a_match_starts_when_its_feeders_are_done_at_a_table_that_is_free(club):
    event = knockout(club, "ABCDEFGH")
    cards = draw(event)
    for card in cards[2:]:
        win(card, min(seated(card)))
    (semi,) = brackets.open_ready_matches(event, COMMAND)
    assert (pairs([semi]), semi.round.number, semi.table) == ({"BC"}, 2, 3)
    alphabet_wins(event)
    assert pairs(next_round(event).scorecards.all()) == {"AD", "BC"}


@pytest.mark.slow
def test_ninety_tickets_never_have_one_person_playing_twice(club):
    event = make_event(club, "schnapsen", "knockout", format_options={"max_entries": 3})
    set_up.enter_players(event, COMMAND, pasted="\n".join(f"P{n // 3}" for n in range(90)))
    draw(event)
    playing = event.scorecards.filter(state=Scorecard.State.PLAYING)
    while card := playing.order_by("-table").first():
        called = EntryPlayer.objects.filter(entry__seats__scorecard__in=playing.all())
        assert len({each.player_id for each in called}) == len(called)
        hand_in(card, winners=[card.pk % 2])
        brackets.open_ready_matches(event, COMMAND)
    assert load_event(event).is_over
    assert [row["rank"] for row in standings_rows(event)[:4]] == [1, 2, 3, 3]


def test_seeding_by_rating_gives_the_bye_to_the_strongest(club):
    past = make_event(club, format="round_robin", names=list("ABC"), slug="past")
    play_rounds(past, 3)
    event = knockout(club, "CBA", seeding="rating")
    assert pairs(draw(event)) == {"BC"}
