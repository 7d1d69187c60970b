"""What an import did, or would do."""

from dataclasses import dataclass

from games.messages import Message, say, say_count
from leagues.models import Import
from leagues.transfer.services.imports.planning import Plan


@dataclass(frozen=True)
class Report:
    """`record` is `None` when nothing was saved: a dry run, or a sheet with nothing new."""

    record: Import | None
    matches: int
    players: int
    repeated: int
    events: list[str]
    notices: list[Message]

    @property
    def summary(self) -> Message:
        if not self.matches and not self.players:
            return say("nothing_new", "The sheet has nothing new, so nothing was imported.")
        matches = say_count("matches", "%(count)s match", "%(count)s matches", self.matches)
        players = say_count(
            "players", "%(count)s new player", "%(count)s new players", self.players
        )
        parts = [matches, players] if self.matches else [players]
        if self.record is None:
            return say("would_import", "Ready to import: %(what)s.", what=parts)
        return say("imported", "Imported: %(what)s.", what=parts)


def report_on(plan: Plan) -> Report:
    slugs = [part.event.slug for part in plan.parts]
    return Report(
        None, len(plan.matches), len(plan.new_players), plan.repeated, slugs, plan.notices
    )
