"""What a person may settle about a sheet instead of leaving it to detection."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from games.errors import Refusal
from games.messages import say, term
from leagues.transfer.spreadsheets.limits import LAST_ROW


class Role(StrEnum):
    IGNORE = "ignore"
    DATE = "date"
    MATCH = "match"
    PLAYER_SCORES = "player_scores"
    MATCH_SCORES = "match_scores"
    NAME = "name"
    SCORE = "score"
    RESULT = "result"
    WINNER = "winner"
    PARTNER = "partner"
    OPPONENT = "opponent"
    SIDE = "side"
    CATEGORY = "category"
    NOTE = "note"
    PLACE = "place"


ROLE_LABELS = {
    Role.IGNORE: term("Set aside"),
    Role.DATE: term("Date"),
    Role.MATCH: term("Match, round or table"),
    Role.PLAYER_SCORES: term("One player’s scores"),
    Role.MATCH_SCORES: term("One match’s scores"),
    Role.NAME: term("Name"),
    Role.SCORE: term("Score"),
    Role.RESULT: term("Both scores, as in 3:1"),
    Role.WINNER: term("Winner’s name"),
    Role.PARTNER: term("Partner’s name"),
    Role.OPPONENT: term("Opponent’s name"),
    Role.SIDE: term("Side or team"),
    Role.CATEGORY: term("Category"),
    Role.NOTE: term("Note of a walkover or bye"),
    Role.PLACE: term("Place, to settle a walkover"),
}
DATE_ORDERS = {
    "dmy": term("Day first (31/12/2024)"),
    "mdy": term("Month first (12/31/2024)"),
    "ymd": term("Year first (24/12/31)"),
}
DELIMITERS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
MULTIPLIERS = (1, 2, 4, 10, 100, 1000)
DECIMAL_MARKS = {"point": ".", "comma": ","}
BAD_DATES = {"above": term("Take the date above"), "skip": term("Leave those rows out")}
LOST_SCORES = {
    "absent": term("That player did not play"),
    "zero": term("The score is 0"),
    "skip": term("Leave those matches out"),
}
WALKOVERS = {
    "absent": term("The side with the mark stayed away"),
    "won": term("The side with the mark won"),
    "skip": term("Leave those matches out"),
}


@dataclass(frozen=True)
class Choices:
    """A refusal's `field` is the name of the choice that would get past it.

    `columns` is keyed by heading or by letter; `@C` is the third column whatever the headings.
    `header_row` is 0 for a sheet without headings. `language` picks the Windows code page.
    `None` leaves a choice to the evidence, and to a question if that does not settle it.
    """

    language: str = "en"
    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    columns: Mapping[str, Role] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    date_order: str | None = None
    date: datetime.date | None = None
    decimal_mark: str | None = None
    multiply: int = 1
    blank_is_zero: bool = False
    running_totals: bool | None = None
    mirrored: bool | None = None
    bad_dates: str | None = None
    lost_scores: str | None = None
    walkovers: str | None = None
    split_teams: bool = False
    keep_teams: bool = False
    skip_rows: frozenset[int] = frozenset()
    keep_rows: frozenset[int] = frozenset()


def read_row_numbers(text: str) -> frozenset[int]:
    """The rows that text such as “2, 40-45” names."""
    spans = [
        re.fullmatch(r"([0-9]{1,7})(?:[-–]([0-9]{1,7}))?", part)
        for part in re.findall(r"[^,;\s]+", text)
    ]
    ranges = [range(int(span[1]), int(span[2] or span[1]) + 1) for span in spans if span]
    if not all(spans) or not all(ranges) or sum(map(len, ranges)) > LAST_ROW:
        raise Refusal(say("bad_rows", "Give row numbers like this: 2, 40-45."))
    return frozenset().union(*ranges)
