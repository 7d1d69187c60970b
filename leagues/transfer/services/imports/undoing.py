"""Taking an import back: moved backstage all at once, and then cleared away in short turns."""

from contextlib import suppress
from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import Http404
from django.utils import timezone

from games.messages import say, say_count
from leagues.clubs.services import lock_club
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm, NeedsConfirmation, ask_first
from leagues.core.inserting import insert_rows, let_go_of, update_all, update_by_key
from leagues.core.turns import Steps, Turns
from leagues.core.versions import consistent_read, holding_announcements, lock_events, outdate
from leagues.models import (
    Club,
    Entry,
    EntryPlayer,
    Event,
    GameHistory,
    Import,
    ImportedMatch,
    LogEntry,
    Player,
    ReplacedMatch,
    Round,
    Scorecard,
    Season,
    Seat,
    Snapshot,
    Stage,
)
from leagues.models.history import Career
from leagues.models.imports import MADE
from leagues.transfer.services.imports import backstage, changes
from leagues.transfer.services.imports.removal import (
    Removal,
    import_ids,
    plan_removal,
    scorecards_of,
    unused_players,
    versions_of,
)

ATTEMPTS_WITHOUT_THE_LOCK = 2
# There may be very many of these, so they are left for the clearing. No reader finds them.
BULKY = (
    Stage,
    Entry,
    EntryPlayer,
    Round,
    Scorecard,
    Snapshot,
    Career,
    ImportedMatch,
    *MADE.values(),
)


class _Overtaken(Exception):
    """The club has changed since the removal was planned."""


def imports_of(club: Club) -> QuerySet[Import]:
    """With `match_count`, `replaced_count` and `player_count`."""
    return (
        club.imports.select_related("user")
        .annotate(
            match_count=_count(ImportedMatch, "source"),
            replaced_count=_count(ReplacedMatch, "record"),
            player_count=_count(MADE["player"], "import"),
        )
        .order_by("-pk")
    )


def _count(model: Any, link: str) -> Coalesce:
    """With a join instead, one count would be made again for each row of the other."""
    rows = model.objects.filter(**{link: OuterRef("pk")}).values(link)
    return Coalesce(Subquery(rows.annotate(n=Count("pk")).values("n")), 0)


def question_before_undoing(record: Import) -> NeedsConfirmation | None:
    versions = dict(scorecards_of(record).filter(version__gt=1).values_list("pk", "version"))
    by_imports = changes.changed_by_imports(versions)
    corrected = [(pk, version) for pk, version in versions.items() if version > 1 + by_imports[pk]]
    note = say_count(
        "import_corrected",
        "%(count)s of its matches has been changed since. Confirm to remove it too.",
        "%(count)s of its matches have been changed since. Confirm to remove them too.",
        len(corrected),
    )
    asking = NeedsConfirmation([], note=note, basis=corrected)
    asking.field = "confirm"
    return asking if corrected else None


def undo_import(record: Import, actor: Actor, *, confirm: Confirm = False) -> None:
    """Remove its matches, and whatever it created that nothing else has come to use."""
    with holding_announcements():
        for _ in range(ATTEMPTS_WITHOUT_THE_LOCK):
            with consistent_read():
                removal = plan_removal(record)
            with suppress(_Overtaken):
                _undo(record, removal, actor, confirm)
                return
        # Play is going on in one of its events, so only a plan made under the lock will hold.
        _undo(record, None, actor, confirm)


def _undo(record: Import, planned: Removal | None, actor: Actor, confirm: Confirm) -> None:
    hidden = backstage.new_backstage()

    def steps() -> Steps:
        removal = _lock(record, planned)
        if asking := question_before_undoing(record):
            ask_first(asking, confirm)
        backstage.open_backstage(hidden)
        returning = changes.to_be_restored(record)
        _take_away(record, removal, hidden)
        for replaced in returning:
            changes.restore(replaced, actor)
        log.record(
            record.club, actor, say("import_undone", "Import undone"), before={"import": record.pk}
        )
        yield None
        yield from backstage.clearing(hidden)

    Turns(lambda: backstage.close(hidden)).take(steps())


def _lock(record: Import, planned: Removal | None) -> Removal:
    lock_club(record.club_id)
    imports = import_ids(record.club_id)
    if record.pk not in imports:
        raise Http404
    if planned is None:
        lock_events(list(plan_removal(record).versions))
        return plan_removal(record)
    events = list(planned.versions)
    lock_events(events)
    unchanged = {pk: version + 1 for pk, version in planned.versions.items()}
    if imports != planned.imports or versions_of(Event.objects.filter(pk__in=events)) != unchanged:
        raise _Overtaken
    return planned


def _take_away(record: Import, removal: Removal, hidden: Club) -> None:
    club = record.club_id
    if removal.thinned_events:
        _thin_out(record, removal, backstage.stand_in(hidden, "~"))
    if whole := removal.whole_events:
        let_go_of(Event, whole, but=BULKY)
        Event.objects.filter(pk__in=whole).update(
            club=hidden, public=False, published_as_over=False, finished_at=timezone.now()
        )
        outdate(Season.objects.filter(club=club))
        outdate(GameHistory.objects.filter(club=club))
    LogEntry.objects.filter(club=club, scorecard__event__club=hidden).update(scorecard=None)
    players = list(unused_players(record).order_by().values_list("pk", flat=True))
    let_go_of(Player, players, but=BULKY)
    update_all(Player, players, club=hidden.pk)
    for (heir, kind), ids in removal.inherited.items():
        insert_rows(MADE[kind], (kind,), zip(sorted(ids)), **{"import": heir})
    let_go_of(Import, [record.pk], but=BULKY)
    Import.objects.filter(pk=record.pk).update(club=hidden)


def _thin_out(record: Import, removal: Removal, stand_in: Stage) -> None:
    """Take the import's rows out of the events that stay."""
    event, scorecards = stand_in.event_id, scorecards_of(record)
    scorecards.filter(round__in=removal.shared_rounds).update(round=None)
    scorecards.filter(event__in=removal.thinned_events).update(event=event)
    let_go_of(Entry, removal.entries, but=(*BULKY, Seat))
    update_all(Entry, removal.entries, event=event)
    update_by_key(Entry, "id", _rows(removal.start_numbers), start_number="{}")
    # A number is unique in its event at every moment, so rounds go by way of the stand-in.
    staying = Round.objects.filter(pk__in=list(removal.round_numbers)).values_list("pk", "event")
    back = {pk: (real, removal.round_numbers[pk]) for pk, real in staying}
    numbered = enumerate([*removal.rounds, *back], 1)
    update_by_key(Round, "id", {pk: (event, n) for n, pk in numbered}, event="{}", number="{}")
    update_by_key(Round, "id", back, event="{}", number="{}")
    update_all(Round, removal.rounds, stage=stand_in.pk)


def _rows(values: dict[int, int]) -> dict[int, tuple[int]]:
    return {key: (value,) for key, value in values.items()}
