"""Reading every free text of a club, with whether it is about one player's own doings."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Count, Max, Model, Q, QuerySet

from leagues.models import (
    ALL_TIME,
    Entry,
    LogEntry,
    Penalty,
    Player,
    Scorecard,
    Seat,
    SignUp,
    Substitute,
    Team,
)
from leagues.players.services.free_texts import (
    CATEGORY,
    KINDS,
    LOG,
    LOG_COLUMNS,
    SEASON_ADDRESS,
    Kind,
    Path,
    logged_texts,
)

REWRITES_THE_LOG = "forgot"


@dataclass(frozen=True)
class Place:
    """`path` leads to the text inside a log entry, and `scope` is what it is unique within."""

    kind: Kind
    pk: int
    text: str
    is_own: bool = False
    context: str = ""
    scope: tuple[object, ...] = ()
    path: Path = ()

    @property
    def is_address(self) -> bool:
        return self.path[-1] == "slug" if self.path else self.kind.is_address


class Texts:
    """All of a club's texts at one moment, but for those that forgetting deletes anyway."""

    def __init__(self, player: Player) -> None:
        self.player, self.own = player, _own_rows(player)
        self.stored = self._read_stored()
        self.log = LOG.rows(player.club_id)
        counted = self.log.aggregate(count=Count("pk"), last=Max("pk", default=0))
        self.log_length, self.log_end = counted["count"], counted["last"]
        self.logged = list(_logged(self.log, self.own))

    def logged_since(self) -> list[Place] | None:
        """`None` if more has happened than that the log has grown."""
        added = self.log.filter(pk__gt=self.log_end)
        is_intact = (
            self.log.filter(pk__lte=self.log_end).count() == self.log_length
            and not added.filter(action=REWRITES_THE_LOG).exists()
            and _own_rows(self.player) == self.own
            and self._read_stored() == self.stored
        )
        return list(_logged(added, self.own)) if is_intact else None

    def _read_stored(self) -> list[Place]:
        return [
            place
            for kind in KINDS
            for place in _stored(kind, self.player, self.own.get(kind.model, set()))
        ]


def _own_rows(player: Player) -> dict[type[Model], set[int]]:
    """In a text of the player's own team or match, a first name alone means them."""
    entries = Entry.objects.filter(Q(players=player) | Q(team__signings__player=player))
    stood_in = Substitute.objects.filter(player=player).values("seat")
    seats = Seat.objects.filter(Q(entry__in=player.entries.all()) | Q(pk__in=stood_in))
    matches = seats.values_list("scorecard", "scorecard__part_of")
    return {
        Entry: set(entries.values_list("pk", flat=True)),
        Team: set(player.signings.values_list("team", flat=True)),
        Penalty: set(Penalty.objects.filter(entry__in=entries).values_list("pk", flat=True)),
        Scorecard: {pk for both in matches for pk in both if pk},
    }


def _stored(kind: Kind, player: Player, own: set[int]) -> Iterator[Place]:
    rows = kind.rows(player.club_id)
    if kind is CATEGORY:
        for pk, categories in rows.values_list("pk", "categories"):
            yield from (Place(kind, pk, each) for each in categories)
        return
    if kind.model is Player:
        rows = rows.exclude(pk=player.pk)
    elif kind.model is SignUp:
        rows = rows.exclude(player=player)
    elif kind is SEASON_ADDRESS:
        rows = rows.exclude(slug=ALL_TIME)
    if kind.unique_among is None:
        rows = rows.exclude(**{kind.field: ""})
    columns = ("pk", kind.field, kind.context or "pk", *(kind.unique_among or ()))
    for pk, text, context, *scope in rows.values_list(*columns):
        yield Place(kind, pk, text, pk in own, context if kind.context else "", tuple(scope))


def _logged(log: QuerySet[LogEntry], own: dict[type[Model], set[int]]) -> Iterator[Place]:
    for pk, scorecard, *values in log.values_list("pk", "scorecard", *LOG_COLUMNS).iterator():
        entry = values[0].get("params", {}).get("entry")
        is_own_entry = isinstance(entry, dict) and entry.get("key") in own[Entry]
        is_own = is_own_entry or scorecard in own[Scorecard]
        for column, value in zip(LOG_COLUMNS, values, strict=True):
            for path, text in logged_texts(value, (column,)):
                yield Place(LOG, pk, text, is_own, path=path)
