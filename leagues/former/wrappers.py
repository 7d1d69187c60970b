"""Callables of release 1.0 that something of another shape has replaced."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Model, QuerySet

from games import checks
from games.rules import Rules
from games.statistics import Tally, add_up
from leagues.core.actors import COMMAND, TABLE_LINK, Actor
from leagues.core.audience import Audience
from leagues.core.played import list_matches
from leagues.core.records import EventRecord, StageRecord
from leagues.core.versions import consistent_read
from leagues.events.services.set_up import find_member, find_or_add_member
from leagues.models import Club, Deal, Event, Import, Player, Scorecard, Seat, Stage, User
from leagues.players.services.free_texts import LOG
from leagues.players.services.mentions import Survey
from leagues.players.services.roster import Roster
from leagues.ratings.display.published import careers_of, game_ratings, rated_games
from leagues.ratings.services.matches import rated_events, replay
from leagues.ratings.services.ratings import outdate_ratings
from leagues.rules.services import rule_changes
from leagues.scorecards.services.opening import open_scorecard
from leagues.seasons.display.published import season_standings, visible_seasons
from leagues.seasons.services.season_tables import outdate_seasons
from leagues.transfer.services.imports.names import find_player, notices_about
from leagues.transfer.services.imports.removal import scorecards_of
from leagues.transfer.spreadsheets.choices import Choices
from scoring.ratings import Match
from scoring.standings import Row
from scoring.standings.ties import is_level_at_the_cut, level_rows

check_team_size = checks.check_team_size


@dataclass(frozen=True)
class Change:
    user: User | None
    version: int
    key: str = ""
    confirm: bool = False
    from_table: bool = False
    side = None  # Not a field: no captain comes this way.

    @property
    def actor(self) -> Actor:
        return TABLE_LINK if self.from_table else self.user or COMMAND


class Reader(Audience):
    seasons = visible_seasons
    season = season_standings
    games = rated_games
    careers = careers_of
    ratings = game_ratings


def outdate_history(event: Event) -> None:
    outdate_seasons(event)
    outdate_ratings(event)


def change_rules(
    event: Event, rules: Rules, user: User | None, *, confirm: bool = False, seen: str | None = None
) -> rule_changes.RulesPreview:
    return rule_changes.change_rules(event, rules, user or COMMAND, confirm=confirm or seen or "")


@dataclass(frozen=True)
class Mention:
    row: Model
    field: str
    before: str
    after: str


def mentions(player: Player) -> list[Mention]:
    """What `forget_player` would change outside the log, row by row."""
    return [
        Mention(
            place.kind.rows(player.club_id).get(pk=place.pk),
            place.kind.field,
            place.text,
            each.without_name,
        )
        for each in Survey(player).mentions
        if each.is_safe and each.kind is not LOG
        for place in each.places
    ]


class SetUpRoster(Roster):
    def __init__(self, club: Club) -> None:
        super().__init__(club)
        self.club = club

    find = find_member

    def find_or_add(self, name: str, user: User | None) -> int:
        return find_or_add_member(self.club, self, name, user or COMMAND)


class ImportRoster(Roster):
    def __init__(self, club: Club, choices: Choices) -> None:
        super().__init__(club, choices.names.values())

    find = find_player
    notices = notices_about


@dataclass(eq=False)
class Prepared:
    build: Callable[[int], QuerySet[Any, Any]]

    def rows(self, pk: int) -> list[Any]:
        return list(self.build(pk))


def read_card(pk: int) -> Scorecard:
    return open_scorecard(pk).scorecard


def read_seats(card: int) -> list[Seat]:
    return list(Seat.objects.filter(scorecard=card))


def read_facts(card: int) -> list[Any]:
    return list(Deal.objects.filter(scorecard=card).values_list("facts", flat=True))


def count_corrected(record: Import) -> int:
    return scorecards_of(record).filter(version__gt=1).count()


def has_tickets(stage: Stage) -> bool:
    return stage.tickets > 1


def waits_for_results(record: EventRecord) -> bool:
    return record.current.format.waits_for_results(record.current.plain)


def shared_ranks(stage: StageRecord) -> list[list[Row]]:
    return level_rows(stage.plain)


def tied_at_the_cut(stage: StageRecord, places: int) -> bool:
    return is_level_at_the_cut(stage.plain, places)


@dataclass(frozen=True)
class EventMatches:
    """Each match comes with its place in the order of play."""

    event: Event
    matches: list[tuple[tuple[datetime, int, int], Match]]
    tallies: dict[int, list[Tally]]


def load_matches(club: Club, game: str, *, with_tallies: bool = False) -> list[EventMatches]:
    with consistent_read():
        events = list(rated_events(club, game))
        listed = sorted(list_matches(events), key=lambda each: (each.mark.table, each.mark.id))
        played = replay(listed, with_tallies=with_tallies)
    found = {event.pk: EventMatches(event, [], {}) for event in events}
    for each, one in zip(listed, played, strict=True):
        if one:
            own = found[one.event]
            own.matches.append((each.order, one.match))
            for player, tally in one.tallies:
                own.tallies[player] = add_up([*own.tallies.get(player, ()), tally])
    return list(found.values())


def in_order_of_play(events: list[EventMatches]) -> list[Match]:
    timed = [each for event in events for each in event.matches]
    return [match for _, match in sorted(timed, key=lambda each: each[0])]
