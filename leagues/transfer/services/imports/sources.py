"""Remembering a spreadsheet: how it was read, where it went and whom its names stand for."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.registry import GAMES
from leagues.core.inserting import insert_rows
from leagues.models import Club, Event, Import, Player, SheetKind, Source, SourceName
from leagues.players.services.former_names import name_digest
from leagues.transfer.services.imports.earlier import Batch
from leagues.transfer.services.imports.readings import (
    YES_OR_NO,
    keep_reading,
    settings_of,
    share_of_rows,
)
from leagues.transfer.services.imports.succession import CONVINCING_RUN, NEARLY_ALL
from leagues.transfer.services.imports.target import SPLITS, Target
from leagues.transfer.spreadsheets.choices import Choices
from leagues.transfer.spreadsheets.layout import Roles
from leagues.transfer.spreadsheets.table import Table

LASTING_TARGET: Mapping[str, Collection[Any]] = {
    "split": SPLITS,
    "game": GAMES,
    "preset": {preset for game in GAMES.values() for preset in game.presets},
    "lowest_wins": YES_OR_NO,
}


@dataclass
class Memory:
    """A source as it is to be saved. It takes the place of those that it `continues`."""

    source: Source
    # The source that the sheet was read like, whose names it takes over.
    like: int | None = None
    continues: Sequence[Batch] = ()
    names: Mapping[str, Player] = field(default_factory=dict)

    def save(self, record: Import) -> None:
        source = self.source
        source.club, source.used_at = record.club, timezone.now()
        earlier = Source.objects.filter(pk__in=[each.source for each in self.continues])
        if source.slug:
            slugs = {name_digest(record.club, source.slug)}
            source.settings["slugs"] = sorted(slugs.union(*map(slugs_of, earlier)))
        if source.slug and not source.settings["split"]:
            source.event = record.club.events.filter(slug=source.slug).first()
            source.slug = source.event_name = ""
        source.save()
        imports = {pk for each in self.continues for pk in each.imports}
        imports.update(Import.objects.filter(sources__in=earlier).values_list("pk", flat=True))
        source.imports.add(record, *imports)
        known = SourceName.objects.filter(Q(source__in=earlier) | Q(source=self.like))
        known = known.filter(source__club=record.club_id).order_by("pk")
        names = dict(known.values_list("digest", "player"))
        names |= {digest: player.pk for digest, player in self.names.items() if player.pk}
        insert_rows(SourceName, ("digest", "player"), names.items(), source=source.pk)
        earlier.delete()
        alike = record.club.sources.filter(slug=source.slug, headings=source.headings)
        outdated = alike.filter(Q(imports=None) | Q(kind=SheetKind.PLAYERS))
        outdated.exclude(pk=source.pk).delete()


def memory_of(
    club: Club, kind: str, table: Table, roles: Roles, choices: Choices, target: Target | None
) -> Memory:
    source = Source(club=club, kind=kind)
    keep_reading(source, table, roles, choices)
    if target:
        source.slug, source.event_name = target.slug, target.name
        source.settings |= {name: getattr(target, name) for name in LASTING_TARGET}
    return Memory(source, target.source if target else None)


def slugs_of(source: Source) -> list[str]:
    """Digests of those it has gone by, so that a weekly command outlasts renaming or forgetting."""
    kept = source.settings.get("slugs") if isinstance(source.settings, dict) else None
    return list(map(str, kept)) if isinstance(kept, list) else []


def source_with_these_rows(club: Club, table: Table, target: Target) -> int | None:
    source = (
        Source.objects.filter(club=club.pk, pk=target.source).first() if target.source else None
    )
    is_sample_telling = source and len(source.sample_rows.split()) >= CONVINCING_RUN
    if source and is_sample_telling and share_of_rows(source, table.grid) >= NEARLY_ALL:
        return source.pk
    return None


def target_of(source: Source) -> Target:
    if source.event:
        return Target(source.event.slug, source.event.name, source=source.pk)
    kept = settings_of(source, LASTING_TARGET)
    return Target(source.slug, source.event_name, source=source.pk, **kept)


def events_filled_by(club: Club, target: Target) -> QuerySet[Event]:
    """Those that earlier imports under this slug went to, however they were split or renamed."""
    its_own = Q(sources__slug=target.slug) | Q(sources__event__slug=target.slug)
    imports = Import.objects.filter(its_own, club=club.pk)
    filled = imports.values("matches__scorecard__event")
    return Event.objects.filter(club=club.pk, pk__in=filled).select_related("club")
