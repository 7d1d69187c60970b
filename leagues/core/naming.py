"""What entries are called. Public readers never get a hidden name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from django.db.models import QuerySet

from games.messages import Message, Ref
from leagues.core.searching import Search
from leagues.core.wording import Translated
from leagues.models import Entry, EntryPlayer, Event, Player
from leagues.models.clubs import player_label

PLAYER_FIELDS = ("id", "name", "distinction", "hidden", "forgotten")


def entry_names(event: Event, *, public: bool, only: Iterable[int] | None = None) -> dict[int, str]:
    """Names by entry id, in one query. Tickets after a person's first are numbered."""
    if event.fixture:
        teams = event.entries.all()
        return _team_names(teams if only is None else teams.filter(pk__in=list(only)))
    members = EntryPlayer.objects.filter(entry__event=event)
    if only is not None:
        members = members.filter(entry__in=list(only))
    return _names(members, public)


def _names(members: QuerySet[EntryPlayer], public: bool) -> dict[int, str]:
    columns = [f"player__{name}" for name in PLAYER_FIELDS]
    labels: dict[int, list[str]] = defaultdict(list)
    own: dict[int, tuple[str, int]] = {}
    for entry, team_name, ticket, *person in members.values_list(
        "entry", "entry__team_name", "entry__ticket", *columns
    ):
        labels[entry].append(player_label(*person, public=public))
        own[entry] = (team_name, ticket)
    names = {}
    for entry, (team_name, ticket) in own.items():
        name = team_name or " & ".join(labels[entry])
        names[entry] = f"{name} #{ticket}" if ticket > 1 else name
    return names


def _team_names(entries: QuerySet[Entry]) -> dict[int, str]:
    rows = entries.exclude(team=None).values_list("pk", "team_name", "team__name")
    return {entry: own or usual for entry, own, usual in rows}


def player_names(players: Iterable[int], *, public: bool) -> dict[int, str]:
    rows = Player.objects.filter(pk__in=list(players)).values_list(*PLAYER_FIELDS)
    return {row[0]: player_label(*row, public=public) for row in rows}


def side_names(sides: Iterable[Iterable[int]], names: Mapping[int, str]) -> list[str]:
    """Partners are written like a fixed pair."""
    return [" & ".join(dict.fromkeys(names[entry] for entry in side)) for side in sides]


def event_wording(event: Event, *, public: bool = False) -> Translated:
    """Words for messages that name this event's entries."""
    return Translated(entries=entry_names(event, public=public))


def wording_for(message: object, club_id: int, *, public: bool = False) -> Translated:
    """Looks up just the club's entries and players that a message names."""
    refs = list(_refs(message))
    entries = [ref.key for ref in refs if ref.kind == "entry"]
    people = [ref.key for ref in refs if ref.kind == "player"]
    members = EntryPlayer.objects.filter(entry__in=entries, player__club=club_id)
    players = Player.objects.filter(pk__in=people, club=club_id)
    names = _names(members, public)
    if teams := set(entries) - names.keys():
        names |= _team_names(Entry.objects.filter(pk__in=teams, event__club=club_id))
    return Translated(
        entries=names,
        players={player.pk: player.label(public=public) for player in players},
    )


def _refs(value: object) -> Iterator[Ref]:
    match value:
        case Ref():
            yield value
        case Message():
            yield from _refs(list(value.params.values()))
        case list() | tuple():
            for item in value:
                yield from _refs(item)


def searched(players: QuerySet[Player], text: str) -> QuerySet[Player]:
    search = Search(text)
    if not search.words:
        return players
    rows = players.values_list("pk", "name", "distinction")
    return players.filter(pk__in=[pk for pk, *name in rows if search.finds(" ".join(name))])
