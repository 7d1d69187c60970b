"""A match laid out for `scorecards/score_sheet.html`: deals down, players across."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext

from games.rules import Rules
from leagues.core.naming import entry_names, side_names
from leagues.core.wording import Translated
from leagues.decks.services import table_pattern
from leagues.models import Deck, Entry, Scorecard
from leagues.rounds.display.draws import Place
from leagues.scorecards.display.boards import BoardLine, board_lines, dashed
from leagues.scorecards.display.short_names import telling_names
from leagues.scorecards.services import leavers
from leagues.scorecards.services.opening import OpenScorecard
from scoring.fixtures.score import awaits_decision, is_level_cup_tie, stands_alone
from scoring.match import ScoredDeal
from scoring.sheet import Sheet, as_written


@dataclass(frozen=True)
class SideColumn:
    """`to_go` is the distance to the target; `bummerl` the games lost, where players mark them."""

    name: str
    short_name: str
    total: int | None
    to_go: int | None
    games: int
    bummerl: int
    won: bool
    absent: bool
    gone: bool


@dataclass(frozen=True)
class Cell:
    points: int | None
    total: int


@dataclass(frozen=True)
class Line:
    number: int
    cells: list[Cell]
    explanation: str
    game: int
    game_winners: str


@dataclass(frozen=True)
class MatchSheet:
    """Any match, stored or not. `deals` are its facts, and `scored` is what they come to."""

    scored: Sheet
    deals: Sequence[Any]
    words: Translated
    columns: list[SideColumn]
    lines: list[Line]
    winners: str

    @property
    def rules(self) -> Rules:
        return self.scored.match.rules

    @property
    def counts_down(self) -> bool:
        return self.rules.game.counts_down and bool(self.rules.options["target"])

    @property
    def several_games(self) -> bool:
        return bool(self.rules.options["wins"] > 1)

    @property
    def has_bummerl(self) -> bool:
        return any(column.bummerl for column in self.columns)

    @property
    def deals_to_play(self) -> int:
        """In this game, where it has a set number of them."""
        match = self.scored.match
        limit = self.rules.deal_limit(match.sides) or 0
        played = match.counted_deals if match.game_is_open else 0
        return max(limit - played, 0) if limit > 1 else 0

    def out_of_play(self) -> set[int]:
        """The sides that take no part in the next deal."""
        return set()

    def deck_of(self, side: int) -> Deck | None:
        return None


@dataclass(frozen=True)
class ScoreSheet(MatchSheet):
    """`games` lists each game's totals for a table that handed in several and no deals."""

    opened: OpenScorecard
    scorecard: Scorecard
    games: list[list[int]]
    names_seats: bool
    # For whoever may change it: the id of its latest log entry.
    seen: int = 0
    # A fixture's boards, or a board by itself.
    boards: Sequence[BoardLine] = ()

    @property
    def named_sides(self) -> list[tuple[SideColumn, list[Place]]]:
        """Each column with the entries that score in it."""
        names = self.words.names["entry"]
        sides = [[Place(entry, names[entry]) for entry in side] for side in self.opened.sides]
        return list(zip(self.columns, sides, strict=True))

    @property
    def teams(self) -> str:
        return " – ".join(column.name for column in self.columns)

    @property
    def title(self) -> str:
        scorecard = self.scorecard
        if scorecard.is_challenge:
            return gettext("Challenge %(number)s") % {"number": scorecard.table}
        return self.teams if scorecard.is_fixture else scorecard.board_name or str(scorecard)

    @property
    def fixture_score(self) -> str:
        match = self.opened.sheet.match
        return dashed(match.totals) if match.game_totals else ""

    @property
    def is_yet_to_come(self) -> bool:
        """A fixture with nothing played, whose day is after tomorrow."""
        day = self.scorecard.state == Scorecard.State.TO_PLAY and self.opened.details.date
        return bool(day and day > timezone.localdate() + timedelta(days=1))

    @property
    def is_decided_tie(self) -> bool:
        return is_level_cup_tie(self.opened.sheet) and not self.needs_decision

    @property
    def shows_boards(self) -> bool:
        """Of a fixture: not before anyone is named, nor under a result of its own."""
        is_named = any(any(line.players) or line.score for line in self.boards)
        return is_named and not stands_alone(self.scorecard.result)

    @property
    def takes_deals(self) -> bool:
        return not self.scorecard.is_fixture and self.scorecard.state != Scorecard.State.UNPLAYED

    @property
    def needs_decision(self) -> bool:
        return self.scorecard.is_fixture and awaits_decision(self.opened.sheet)

    def out_of_play(self) -> set[int]:
        return leavers.out_of_play(self.opened)

    def deck_of(self, side: int) -> Deck | None:
        return self.opened.first_seats[side].deck


def match_sheet(
    sheet: Sheet, deals: Sequence[Any], words: Translated, gone: Container[int] = ()
) -> MatchSheet:
    """`words` name the sides. Those that are `gone` have left the table."""
    rules, match, names = sheet.match.rules, sheet.match, list(words.names["side"].values())
    short_names = telling_names(names, wrapped=True)
    target = rules.options["target"]
    has_totals = not sheet.outcome or sheet.outcome.scores is not None
    # Between two games of a match, the next one starts from nothing.
    totals = match.totals if match.game_is_open or sheet.outcome else (0,) * len(names)

    def line(deal: ScoredDeal) -> Line:
        cells = [
            Cell(
                None if side in deal.score.sat_out else points, as_written(deal.totals[side], rules)
            )
            for side, points in enumerate(deal.score.points)
        ]
        winners = ", ".join(names[side] for side in deal.game_winners)
        return Line(deal.number, cells, words(deal.score.explanation), deal.game, winners)

    marks = rules.game.count_bummerl(sheet.games, match.courses, rules.options)
    columns = [
        SideColumn(
            name=names[side],
            short_name=short_names[side],
            total=as_written(totals[side], rules) if has_totals else None,
            to_go=max(target - totals[side], 0) if target and not sheet.outcome else None,
            games=sheet.games[side],
            bummerl=marks[side] if marks else 0,
            won=sheet.has_won(side),
            absent=bool(sheet.outcome and side in sheet.outcome.absent),
            gone=side in gone,
        )
        for side in range(len(names))
    ]
    winners = ", ".join(names[side] for side in sheet.winners)
    return MatchSheet(sheet, deals, words, columns, list(map(line, match.deals)), winners)


def score_sheet(
    opened: OpenScorecard,
    *,
    public: bool,
    usual_pattern: str = "french",
    at_table: bool = False,
    own_side: int | None = None,
) -> ScoreSheet:
    scorecard, sheet = opened.scorecard, opened.sheet
    rules, match = sheet.match.rules, sheet.match
    by_entry = entry_names(scorecard.event, public=public, only=opened.entries)
    by_seat = _seat_names(opened) if public and at_table else {}
    by_entry |= by_seat
    names = side_names(opened.sides, by_entry)
    words = Translated(
        sides=names, entries=by_entry, pattern=table_pattern(scorecard, opened.seats, usual_pattern)
    )
    gone = {seat.side for seat in opened.first_seats if seat.gone}
    handed_in = match.game_totals if scorecard.result and len(match.game_totals) > 1 else []
    return ScoreSheet(
        **vars(match_sheet(sheet, opened.deals, words, gone)),
        opened=opened,
        scorecard=scorecard,
        games=[[as_written(total, rules) for total in game] for game in handed_in],
        names_seats=bool(by_seat),
        boards=board_lines(opened, public=public, own_side=own_side),
    )


def _seat_names(opened: OpenScorecard) -> dict[int, str]:
    """Hidden players do not know their public number, but the slip shows them their seat's."""
    entries = Entry.objects.filter(pk__in=opened.entries, team_name="", team=None)
    nameless = set(entries.exclude(members__player__hidden=False).values_list("pk", flat=True))
    return {
        seat.entry_id: gettext("Seat %(number)s") % {"number": seat.side + 1}
        for seat in opened.seats
        if seat.entry_id in nameless
    }
