"""What an import did, or would do."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.messages import Message, say, say_count
from leagues.models import Import
from leagues.transfer.services.imports.changes import applied, waiting
from leagues.transfer.services.imports.planning import Plan
from leagues.transfer.spreadsheets.results import shown


@dataclass(frozen=True)
class Report:
    """`record` is `None` when nothing was saved: a dry run, or a sheet with nothing new."""

    record: Import | None
    matches: int
    players: int
    repeated: int
    events: list[str]
    notices: list[Message]
    # Earlier matches that give way to a changed row, which `matches` counts, or to none.
    corrected: int = 0
    removed: int = 0
    # Changed rows that are left out.
    waiting: int = 0
    first_matches: Sequence[Message] = ()

    @property
    def summary(self) -> Message:
        counted = [
            say_count(
                "matches", "%(count)s match", "%(count)s matches", self.matches - self.corrected
            ),
            say_count("players", "%(count)s new player", "%(count)s new players", self.players),
            say_count("corrected", "%(count)s correction", "%(count)s corrections", self.corrected),
            say_count("removed", "%(count)s removal", "%(count)s removals", self.removed),
        ]
        parts = [each for each in counted if each.params["count"]]
        left_out = say_count(
            "left_out",
            "%(count)s changed row left out",
            "%(count)s changed rows left out",
            self.waiting,
        )
        if not parts and self.waiting:
            return say("nothing_applied", "Nothing was imported: %(what)s.", what=left_out)
        if not parts:
            return say("nothing_new", "The sheet has nothing new, so nothing was imported.")
        if parts == counted[:1]:
            parts = counted[:2]
        parts += [left_out] if self.waiting else []
        if self.record is None:
            return say("would_import", "Ready to import: %(what)s.", what=parts)
        return say("imported", "Imported: %(what)s.", what=parts)


def report_on(plan: Plan) -> Report:
    slugs = [part.event.slug for part in plan.parts]
    rows = [each.row for each in applied(plan.changes)]
    counts = len(plan.matches), len(plan.new_players), plan.repeated
    changed = len(rows) - rows.count(None), rows.count(None), len(waiting(plan.changes))
    return Report(None, *counts, slugs, plan.notices, *changed, shown(plan.matches))
