"""A whole bracket as plain data for drawing, matches still to come included."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.messages import Message, say
from scoring.brackets.layout import Feed, Section
from scoring.brackets.state import Bracket, MatchState, Status
from scoring.brackets.titles import THIRD_PLACE, round_titles

MOST_COLUMNS = 5


@dataclass(frozen=True, slots=True)
class Line:
    """One seat. `entry` is `None` while unknown; `source` is `None` in the first round."""

    entry: int | None
    source: Feed | None = None
    seed: int | None = None
    score: int | None = None
    goes_on: bool = False
    absent: bool = False


@dataclass(frozen=True, slots=True)
class Box:
    """One match. `round` counts from 0 within the stage; `table` is the scorecard's id."""

    slot: str
    section: Section
    round: int
    title: Message
    status: Status
    lines: tuple[Line, ...]
    table: int | None = None
    notes: tuple[Message, ...] = ()


def boxes(bracket: Bracket) -> list[Box]:
    """Round by round, each from top to bottom."""
    return [
        Box(
            state.match.slot,
            state.match.section,
            state.round,
            _title(bracket, state),
            state.status,
            _lines(bracket, state),
            state.table.id if state.table else None,
            tuple(state.notes),
        )
        for state in bracket
        if state.match.section != "waiting"
        and (state.match.section, state.status) != ("replay", "empty")
    ]


def _title(bracket: Bracket, state: MatchState) -> Message:
    match state.match.section:
        case "third_place":
            return THIRD_PLACE
        case "losers":
            return say("losers_round", "Losers’ round %(number)s", number=state.round)
        case "main" if "replay" in bracket.states:
            return say("winners_round", "Winners’ round %(number)s", number=state.round + 1)
    first = bracket.stage.rounds[0].number if bracket.stage.rounds else 1
    plain = say("round_number", "Round %(number)s", number=first + state.round)
    return round_titles(bracket.layout).get(state.round, plain)


def _lines(bracket: Bracket, state: MatchState) -> tuple[Line, ...]:
    """Entries stand beside the feed they came by; swapped ones fill the lines left over."""
    feeds = state.match.feeds
    expected = [bracket.arriving(feed) for feed in feeds]
    others = [entry for entry in state.entries if entry not in expected]
    lines = []
    for feed, entry in zip(feeds, expected, strict=True):
        if entry is not None and entry not in state.entries:
            entry = others.pop(0) if others else None
        lines.append(_line(bracket, state, entry, _origin(bracket, feed)))
    return (*lines, *(_line(bracket, state, entry, None) for entry in others))


def _origin(bracket: Bracket, feed: Feed) -> Feed:
    while (match := bracket.states[feed.slot].match).section == "waiting":
        feed = match.feeds[0]
    return feed


def _line(bracket: Bracket, state: MatchState, entry: int | None, source: Feed | None) -> Line:
    if entry is None:
        return Line(None, source)
    score, absent = None, entry in state.forfeited
    if state.table and (outcome := state.table.outcome):
        side = state.entries.index(entry)
        several_games = bracket.stage.rules.options["wins"] > 1
        figures = (outcome.games if several_games else None) or outcome.scores
        score = figures[side] if figures else None
        absent = outcome.places[side] is None
    return Line(entry, source, bracket.seed[entry] + 1, score, entry in state.going_on, absent)


def in_parts(columns: list[list[Box]], most_lines: int) -> Iterator[list[list[Box]]]:
    """Halve the early columns until they fit; the later ones follow in parts of their own."""
    while columns:
        lines, parts = sum(max(len(box.lines), 2) for box in columns[0]), 1
        while lines > parts * most_lines and 2 * parts <= len(columns[0]):
            parts *= 2
        # The final stays whole, even when the match for third place stands beside it.
        divisible = [each for each in columns[: max(len(columns) - 1, 1)] if len(each) >= parts]
        early = (divisible if parts > 1 else columns)[: MOST_COLUMNS + (parts == 1)]
        for part in range(parts):
            yield [
                each[len(each) * part // parts : len(each) * (part + 1) // parts] for each in early
            ]
        columns = columns[len(early) :]
