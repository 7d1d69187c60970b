"""The days on which a league plays."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

from games.errors import Refusal
from games.messages import say


@dataclass(frozen=True)
class Rhythm:
    """A skipped day is left out, and the rhythm goes on as if it had been played."""

    first_day: date
    every_days: int = 7
    skip: Collection[date] = ()

    def days(self, count: int) -> list[date]:
        skipped, days, day = set(self.skip), list[date](), self.first_day
        while len(days) < count:
            if day not in skipped:
                days.append(day)
            try:
                day += timedelta(self.every_days)
            except OverflowError:
                message = say("season_too_late", "The season would not end before the year 10000.")
                raise Refusal(message, "first_day") from None
        return days

    def idle_skips(self) -> list[date]:
        """Days to skip that the rhythm never meets, which are probably typing mistakes."""
        return sorted(
            day
            for day in set(self.skip)
            if day < self.first_day or (day - self.first_day).days % self.every_days
        )
