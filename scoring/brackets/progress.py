"""How far each entry got in a bracket."""

from scoring.brackets.layout import Feed
from scoring.brackets.state import Bracket, MatchState

NEVER_IN = (-1, 0)


def how_far(bracket: Bracket) -> dict[int, tuple[int, int]]:
    """The round an entry went out in, then its merit there. Those still in share the top."""
    reached = dict.fromkeys(bracket.entrants, NEVER_IN)
    still_in = (len(bracket.rounds), 0)
    second_chances = {
        feed
        for state in bracket
        if state.match.section != "third_place"
        and (state.match.section != "replay" or state.entries)
        for feed in state.match.feeds
    }
    for state in bracket:
        if state.match.section == "third_place":
            reached |= dict.fromkeys(state.going_on, (state.round - 1, 1))
            continue
        is_last = state.round == len(bracket.rounds) - 1
        for entry in (*state.entries, *state.left_out):
            out_here = (state.round, -_place(state, entry) if is_last else 0)
            if entry in state.forfeited or entry in state.left_out:
                # Whoever only holds an unearned place stays where they went out.
                if reached[entry] in (still_in, NEVER_IN):
                    reached[entry] = out_here
            elif not state.is_settled or (
                not is_last
                and (
                    entry in state.going_on
                    or Feed(state.match.slot, state.exits.index(entry)) in second_chances
                )
            ):
                reached[entry] = still_in
            else:
                reached[entry] = out_here
    return reached


def _place(state: MatchState, entry: int) -> int:
    """Those who stayed away share the place after the last."""
    if state.table and state.table.outcome and entry in state.entries:
        place = state.table.outcome.places[state.entries.index(entry)]
    else:
        place = 1 if entry in state.going_on else None
    return place or len(state.entries) + 1
