"""What importing a sheet of results would do. Nothing here writes."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache

from django.db.models import Count, Max
from django.utils import timezone

from games.checks import check_team_size
from games.errors import Conflict, Refusal
from games.messages import Message, say, say_count
from games.rules import Rules, resolve_rules
from leagues.core.actors import Actor
from leagues.core.records import entry_players
from leagues.core.validation import check_model
from leagues.core.versions import consistent_read
from leagues.models import Club, Entry, Event, Import, Player, SheetKind
from leagues.players.services.former_names import name_digest
from leagues.transfer.services.imports import changes, partners, repeats, sources
from leagues.transfer.services.imports.changes import Described, RowChange
from leagues.transfer.services.imports.names import (
    SheetRoster,
    find_player,
    notices_about,
    notices_about_other_names,
)
from leagues.transfer.services.imports.repeats import Candidate, Clues, Sifted
from leagues.transfer.services.imports.sources import Memory
from leagues.transfer.services.imports.target import Target as Target
from leagues.transfer.spreadsheets.cells import Side
from leagues.transfer.spreadsheets.choices import Choices
from leagues.transfer.spreadsheets.layout import Roles
from leagues.transfer.spreadsheets.limits import MOST_NAMES
from leagues.transfer.spreadsheets.matches import WrittenMatch
from leagues.transfer.spreadsheets.results import read_matches
from leagues.transfer.spreadsheets.table import Table, some
from scoring.results import read_result

MOST_EVENTS = 1000


@dataclass(frozen=True)
class Part:
    """The new matches of one event, which has no id if it is yet to be created."""

    event: Event
    matches: list[Candidate]


@dataclass
class Plan:
    """`players` has every name of the new matches; those without an id are yet to be created."""

    state: object
    parts: list[Part] = field(default_factory=list)
    players: dict[str, Player] = field(default_factory=dict)
    # Scores that fall short of the game's end. They are stored as if time had been called.
    unfinished: set[tuple[str, tuple[int, ...]]] = field(default_factory=set)
    repeated: int = 0
    # Slugs of other events that have some of these matches.
    also_in: list[str] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)
    # Slugs of the events in which partners are entered alone, and not as fixed pairs.
    entered_alone: set[str] = field(default_factory=set)
    changes: list[RowChange] = field(default_factory=list)
    described: list[Described] = field(default_factory=list)
    memory: Memory | None = None

    @property
    def matches(self) -> list[WrittenMatch]:
        return [each.match for part in self.parts for each in part.matches]

    @property
    def new_players(self) -> list[Player]:
        return [player for player in self.players.values() if player.pk is None]

    @property
    def changes_anything(self) -> bool:
        return bool(self.parts or self.new_players or changes.applied(self.changes))

    def finish(self, record: Import, actor: Actor) -> None:
        """Runs in the transaction that makes the import visible, with the club locked."""
        changes.void_replaced(self.changes, record, actor)
        if self.memory:
            self.memory.save(record)


def club_state(club: Club) -> object:
    """Changes whenever a plan made for this club might no longer hold."""
    return (
        Import.objects.filter(club=club.pk).aggregate(Count("pk"), Max("pk")),
        Entry.objects.filter(event__club=club.pk).aggregate(Count("pk"), Max("pk")),
        list(Player.objects.filter(club=club.pk).values_list("pk", "name_key", "distinction")),
        list(Event.objects.filter(club=club.pk).values_list("pk", "slug", "options")),
    )


def plan_results(club: Club, table: Table, roles: Roles, choices: Choices, target: Target) -> Plan:
    results = read_matches(table, roles, choices)
    written = _as_written(table, roles, choices, results.matches)
    by_period = defaultdict(list)
    for match, original in zip(results.matches, written, strict=True):
        candidate = Candidate(match, repeats.digest(original), original)
        by_period[target.period_of(match.day)].append(candidate)
    if len(by_period) > MOST_EVENTS:
        message = say(
            "too_many_events", "One import makes at most %(most)s events.", most=MOST_EVENTS
        )
        raise Refusal(message, "split")
    sides = {side for match in results.matches for side in match.sides}
    may_share = not choices.keep_teams and max(map(len, sides)) > 1
    changing = may_share and partners.partners_change(sides)
    with consistent_read():
        plan = Plan(club_state(club), notices=list(results.notices))
        roster = SheetRoster(club, choices.names.values(), target.source)
        has_dates = any(match.day not in (None, choices.date) for match in results.matches)
        clues = Clues(
            has_dates, sources.source_with_these_rows(club, table, target), target.same_sheet
        )
        sifted = _add_parts(plan, club, by_period, target, roster, clues, changing=changing)
        names = (name for match in plan.matches for side in match.sides for name in side)
        for name in dict.fromkeys(names):
            plan.players[name] = find_player(roster, name) or Player(club=club, name=name)
        for part in plan.parts:
            _check_matches(plan, part)
            _plan_entries(plan, part, may_share=may_share, changing=changing)
        meant = {name: roster.meant_by(name) for side in sides for name in side} | plan.players
        meant |= {old: meant.get(new) or roster.meant_by(new) for old, new in choices.names.items()}
    plan.memory = sources.memory_of(club, SheetKind.RESULTS, table, roles, choices, target)
    plan.memory.continues = sifted.continued
    plan.memory.names = {name_digest(club, name): each for name, each in meant.items() if each}
    plan.notices += notices_about_other_names(plan.players)
    plan.notices += notices_about(roster, [player.name for player in plan.new_players])
    if plan.unfinished:
        plan.notices.append(
            say(
                "short_of_target",
                "Some matches stop short of the end of the game. They count as they stand.",
            )
        )
    return plan


def _as_written(
    table: Table, roles: Roles, choices: Choices, matches: list[WrittenMatch]
) -> list[WrittenMatch]:
    """Without names remapped, so that a second import knows them even if it maps nothing."""
    if not choices.names:
        return matches
    try:
        written = read_matches(table, roles, replace(choices, names={})).matches
    except Refusal:
        return matches
    return written if len(written) == len(matches) else matches


def _add_parts(
    plan: Plan,
    club: Club,
    by_period: dict[str, list[Candidate]],
    target: Target,
    roster: SheetRoster,
    clues: Clues,
    *,
    changing: bool,
) -> Sifted:
    @cache
    def player_id(name: str) -> int | None:
        found = roster.meant_by(name)
        return found.pk if found else None

    alike = Event.objects.filter(club=club.pk, slug__startswith=target.slug).select_related("club")
    stored = {event.slug: event for event in alike}
    parts = []
    for period, candidates in by_period.items():
        event = _event(club, target, period, candidates[0].match.day, stored)
        if changing and partners.keeps_a_score_each(event.rules.game):
            candidates = [each.with_a_side_each() for each in candidates]
        parts.append(Part(event, candidates))
    sheet = [each for part in parts for each in part.matches]
    existing = [part.event for part in parts if part.event.pk]
    sifted = Sifted(sheet)
    if not target.allow_repeats:
        existing = list({*existing, *sources.events_filled_by(club, target)})
    if existing and not target.allow_repeats:
        sifted = repeats.sift_events(existing, sheet, player_id, clues)
    plan.changes = changes.decide(sifted.differences, target)
    new = set(map(id, sifted.new)) - set(map(id, changes.waiting(plan.changes)))
    for part in parts:
        matches = [each for each in part.matches if id(each) in new]
        if part.event.pk and (matches or not target.split):
            _check_event(part.event, target)
        plan.parts += [Part(part.event, matches)] if matches else []
    plan.repeated = len(sheet) - len(sifted.new)
    adding = [each for part in plan.parts for each in part.matches]
    elsewhere = repeats.elsewhere(club.pk, adding, [event.pk for event in existing])
    plan.also_in = list(elsewhere)
    plan.notices += _repeat_notices(plan.repeated, sifted.apart, elsewhere.total())
    if names := [part.event.name for part in plan.parts if target.split or target.source]:
        plan.notices.append(
            say("goes_into", "The matches go into: %(events)s.", events=some(names))
        )
    if any(event.public for event in existing) and not all(part.event.pk for part in plan.parts):
        plan.notices.append(
            say("new_events_private", "New events are private until you make them public.")
        )
    plan.notices += changes.notices_about_changes(plan.changes)
    plan.described = changes.describe(plan.changes)
    plan.notices += [each.notice for each in plan.described]
    return sifted


def _repeat_notices(repeated: int, apart: int, elsewhere: int) -> list[Message]:
    notices = [
        say_count(
            "matches_repeated",
            "%(count)s match is already there and is left out.",
            "%(count)s matches are already there and are left out.",
            repeated,
        ),
        say_count(
            "partners_stored_apart",
            "In %(count)s match that is already there, partners count as opponents. "
            "To give them their shared result, undo the earlier import and import the sheet again.",
            "In %(count)s matches that are already there, partners count as opponents. To give "
            "them their shared results, undo the earlier import and import the sheet again.",
            apart,
        ),
        say_count(
            "matches_elsewhere",
            "%(count)s of these matches was imported into another event, and will count in both.",
            "%(count)s of these matches were imported into other events, and will count in both.",
            elsewhere,
        ),
    ]
    return [notice for notice in notices if notice.params["count"]]


def _event(
    club: Club, target: Target, period: str, first_day: date | None, stored: dict[str, Event]
) -> Event:
    slug = f"{target.slug}-{period}" if period else target.slug
    event = stored.get(slug)
    if event is None:
        options = {"lowest_wins": True} if target.lowest_wins else None
        rules = resolve_rules(target.game or "points", target.preset, options)
        event = Event(
            club=club,
            slug=slug,
            name=f"{target.name or target.slug} {period}".strip(),
            date=first_day or timezone.localdate(timezone=club.zone),
            game=rules.game.key,
            preset=rules.preset,
            options=rules.options,
        )
        check_model(event, exclude=("club",))
    return event


def _check_event(event: Event, target: Target) -> None:
    if event.fixture or not all(stage.kind.is_free_play for stage in event.stages.all()):
        message = say(
            "import_needs_free_play",
            "“%(event)s” has a draw. Results can be imported only into free play or a new event.",
            event=event.name,
        )
        raise Conflict(message, "event")
    if (
        target.game not in (None, event.game)
        or target.preset not in (None, event.preset)
        or (target.lowest_wins and not event.rules.lowest_wins)
    ):
        message = say(
            "import_other_rules",
            "“%(event)s” already exists with other rules (%(game)s). Import into a new event.",
            event=event.name,
            game=event.rules.game.name,
        )
        raise Conflict(message, "event")


def _check_matches(plan: Plan, part: Part) -> None:
    rules = part.event.rules
    checked = set()
    for each in part.matches:
        match = each.match
        try:
            _check_sides(match, rules, plan.players)
            if match.scores not in checked and not match.absent:
                checked.add(match.scores)
                result = {"totals": list(match.scores), "time_called": True}
                if not read_result(rules, len(match.sides), result)[0].finished:
                    plan.unfinished.add((part.event.slug, match.scores))
        except Refusal as refusal:
            message = say(refusal.code, "Row %(row)s: %(why)s", row=match.row, why=refusal.message)
            raise Refusal(message) from refusal


def _check_sides(match: WrittenMatch, rules: Rules, players: dict[str, Player]) -> None:
    rules.game.check_sides(len(match.sides))
    for side in match.sides:
        check_team_size(rules.game, len(side), len(match.sides) if len(side) > 1 else None)
    names = [name for side in match.sides for name in side]
    if len({id(players[name]) for name in names}) < len(names):
        raise Refusal(say("same_player_twice", "Two of these names are the same player."))


def sides_of(matches: Iterable[Candidate]) -> list[Side]:
    return list(dict.fromkeys(side for each in matches for side in each.match.sides))


def _plan_entries(plan: Plan, part: Part, *, may_share: bool, changing: bool) -> None:
    teams = {frozenset(plan.players[n].pk or n for n in side) for side in sides_of(part.matches)}
    entered = entries_by_players(part.event).keys()
    if changing or (may_share and partners.are_entered_alone(teams, entered)):
        plan.entered_alone.add(part.event.slug)
        notices = partners.notices_about_sharing(part.event.rules.game, teams, entered)
        plan.notices += [notice for notice in notices if notice not in plan.notices]
        teams = {frozenset([player]) for team in teams for player in team}
    if len(teams | entered) > MOST_NAMES:
        message = say("too_many_entries", "An event has at most %(most)s entries.", most=MOST_NAMES)
        raise Refusal(message, "split")


def entries_by_players(event: Event) -> dict[frozenset[int], int]:
    teams = entry_players(event) if event.pk else {}
    return {frozenset(players): entry for entry, players in teams.items()}
