"""Where the matches of a sheet go."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from games.errors import Refusal
from games.messages import say, term

SPLITS = {
    "year": term("An event for each year"),
    "month": term("An event for each month"),
    "day": term("An event for each date"),
}
# How much of an ISO date names the period.
PERIOD_LENGTHS = {"year": 4, "month": 7, "day": 10}


class Action(StrEnum):
    """What to do where the sheet differs from an earlier import. Only a changed row is added."""

    APPLY = "apply"
    KEEP = "keep"
    ADD = "add"


@dataclass(frozen=True)
class Target:
    """The event that results go to. From `name` to `lowest_wins` describe one that is created.

    `source` is the id of the source that the sheet was recognised as. `changed` and `vanished` say
    what to do about such rows, unless `decided` has an action for the earlier scorecard.
    """

    slug: str
    name: str = ""
    game: str | None = None
    preset: str | None = None
    lowest_wins: bool = False
    split: str | None = None
    allow_repeats: bool = False
    source: int | None = None
    changed: str | None = None
    vanished: str | None = None
    decided: Mapping[str, str] = field(default_factory=dict)
    same_sheet: bool | None = None
    # The person sees every change first, so a few can be proposed as corrections.
    is_previewed: bool = False

    def period_of(self, day: date | None) -> str:
        if not self.split:
            return ""
        if day is None:
            message = say("split_needs_dates", "The sheet has no dates to split it by.")
            raise Refusal(message, "split")
        return day.isoformat()[: PERIOD_LENGTHS[self.split]]


def unsplit(slug: str) -> tuple[str, str | None]:
    """The slug and the split that would give an event this slug."""
    found = re.fullmatch(r"(.+?)-([0-9]{4}(?:-[0-9]{2}){0,2})", slug)
    if not found:
        return slug, None
    return found[1], next(key for key, n in PERIOD_LENGTHS.items() if n == len(found[2]))
