"""What earlier imports, and the desk, have put into the events that a sheet goes to."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

from leagues.core.inserting import MOST_IN_A_QUERY
from leagues.core.records import load_tables_of
from leagues.models import EntryPlayer, Event, ImportedMatch, ReplacedMatch, Scorecard, Source
from leagues.transfer.services.imports.differences import Played, marks_of

UNDATED = "-"


@dataclass(eq=False)
class Batch:
    """All that one source has brought, or one import without a source: digests by scorecard."""

    source: int | None
    imports: set[int] = field(default_factory=set)
    digests: dict[int, str] = field(default_factory=dict)

    @property
    def is_dated(self) -> bool:
        return not next(iter(self.digests.values())).startswith(UNDATED)

    def is_continued_by(self, sheet: Counter[str], length: int) -> bool:
        return self._is_most((Counter(self.digests.values()) & sheet).total(), length)

    def is_continued_in(self, scorecards: Set[int], length: int) -> bool:
        return self._is_most(len(self.digests.keys() & scorecards), length)

    def among(self, standing: Mapping[int, "Stored"]) -> list["Stored"]:
        return [standing[scorecard] for scorecard in self.digests if scorecard in standing]

    def _is_most(self, shared: int, length: int) -> bool:
        """Half of the batch, or half of a sheet of that length."""
        return shared * 2 >= min(len(self.digests), length)


@dataclass(frozen=True, slots=True)
class Stored:
    scorecard: int
    version: int
    event: int
    match: Played


def batches_in(events: Sequence[Event]) -> list[Batch]:
    """Oldest first. A match that an import replaced is left out, so its row can come back."""
    ids = [event.pk for event in events]
    links = Source.imports.through.objects.filter(source__club=events[0].club_id)
    source_of = dict(links.values_list("import", "source"))
    replaced = ReplacedMatch.objects.filter(scorecard__event__in=ids).values("scorecard")
    rows = ImportedMatch.objects.filter(scorecard__event__in=ids).exclude(scorecard__in=replaced)
    batches: dict[int, Batch] = {}
    for record, scorecard, digest in sorted(rows.values_list("source", "scorecard", "digest")):
        source = source_of.get(record)
        if (key := source or -record) not in batches:
            batches[key] = Batch(source)
        batches[key].imports.add(record)
        batches[key].digests[scorecard] = digest
    return list(batches.values())


def standing_in(
    events: Sequence[Event], but_for: Set[int], digests: Mapping[int, str]
) -> dict[int, Stored]:
    """Scorecards that count. One whose digest is undated has no day, like its row."""
    ids = [event.pk for event in events]
    cards = Scorecard.objects.filter(event__in=ids, round__isnull=False, part_of=None)
    event_of = {pk: event for pk, event in cards.values_list("pk", "event") if pk not in but_for}
    if not event_of:
        return {}
    players = defaultdict(list)
    entered = EntryPlayer.objects.filter(entry__event__in=ids)
    for entry, player in entered.values_list("entry", "player"):
        players[entry].append(player)
    few = {"pk__in": list(event_of)} if len(event_of) <= MOST_IN_A_QUERY else {}
    zone, standing = events[0].club.zone, {}
    for table in load_tables_of(events, **few):
        outcome = table.sheet.outcome
        if table.id in event_of and outcome and (outcome.scores or outcome.absent):
            is_undated = digests.get(table.id, "").startswith(UNDATED)
            match = Played.of(
                None if is_undated else table.played_at.astimezone(zone).date(),
                ([player for entry in side for player in players[entry]] for side in table.sides),
                marks_of(outcome.scores or [0] * len(table.sides), outcome.absent),
            )
            standing[table.id] = Stored(table.id, table.version, event_of[table.id], match)
    return standing
