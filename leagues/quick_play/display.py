"""Quick games laid out for reading."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Max

from games.catalogue import Listing, listing
from games.match_rules import describe_match
from games.messages import Message, Ref
from games.registry import GAMES
from games.rules import Rules
from leagues.core.naming import side_names, wording_for
from leagues.models import Club, Scorecard
from leagues.scorecards.services.opening import OpenScorecard, open_scorecards
from scoring.sheet import figure_as_written


@dataclass(frozen=True)
class SideLine:
    name: str
    figure: int | None
    won: bool


@dataclass(frozen=True)
class GameLine:
    scorecard: Scorecard
    sides: list[SideLine]
    has_begun: bool


def rules_in_words(rules: Rules) -> list[Message]:
    return [*describe_match(rules), *rules.game.describe_scoring(rules.options)]


def games_to_offer(club: Club) -> list[Listing]:
    """What the club played last comes first."""
    played = club.events.order_by().values("game").annotate(last=Max("pk")).order_by("-last")
    keys = dict.fromkeys([*(row["game"] for row in played), *GAMES])
    return [listing(GAMES[key]) for key in keys]


def game_lines(club: Club, scorecards: Sequence[int], *, public: bool) -> list[GameLine]:
    found = open_scorecards(Scorecard.objects.filter(pk__in=scorecards))
    opened = sorted(found, key=lambda each: scorecards.index(each.scorecard.pk))
    named = [Ref("entry", entry) for each in opened for entry in each.entries]
    names = wording_for(named, club.pk, public=public).names["entry"]
    return [
        GameLine(each.scorecard, _sides(each, side_names(each.sides, names)), each.has_begun)
        for each in opened
    ]


def _sides(opened: OpenScorecard, names: Sequence[str]) -> list[SideLine]:
    sheet, rules = opened.sheet, opened.sheet.match.rules
    figures = sheet.games if rules.options["wins"] > 1 else sheet.match.totals
    has_figures = rules.options["wins"] > 1 or bool(sheet.match.game_totals)
    return [
        SideLine(
            name,
            figure_as_written(figures[side], rules) if has_figures else None,
            sheet.has_won(side),
        )
        for side, name in enumerate(names)
    ]
