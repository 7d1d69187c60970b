"""Whether what a club file brought in makes sense, asked before it is committed."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from django.db.models import Q

from games.errors import Refusal
from games.fields import Side
from games.messages import from_json, say, term
from games.rules import resolve_rules
from leagues.core.actors import COMMAND
from leagues.core.records import load_event
from leagues.core.wording import words
from leagues.events.services.stages import make_stage
from leagues.models import Club, Event, Scorecard, Seat, Substitute
from leagues.players.services.players import check_player
from leagues.scorecards.services.opening import open_scorecards
from leagues.seasons.services.seasons import save_season
from leagues.standings.services.standings import figures
from scoring.fixtures.rules import resolve_fixture

BAD_FIXTURES = say("bad_fixtures", "Its teams, fixtures and boards do not fit together.")


def checks(club: Club) -> Iterator[tuple[str, Callable[[], object]]]:
    """Each with the name of what it checks."""
    yield "seats", partial(_check_seats, club)
    for event in club.events.all():
        yield f"events “{event.slug}”", partial(_replay, event)
    for rules in club.house_rules.all():
        yield (
            f"house_rules “{rules.name}”",
            partial(resolve_rules, rules.game, rules.preset, rules.options),
        )
    for season in club.seasons.all():
        yield f"seasons “{season.slug}”", partial(save_season, season, COMMAND)
    for player in club.players.filter(forgotten=False).exclude(categories=[]):
        yield f"players “{player}”", partial(check_player, player)


def _check_seats(club: Club) -> None:
    """Results go by side, so a gap would hand them to the wrong people."""
    places: dict[int, set[tuple[int, int]]] = defaultdict(set)
    seats = Seat.objects.filter(scorecard__event__club=club)
    for scorecard, side, position in seats.values_list("scorecard", "side", "position"):
        before = (side, position - 1) if position else (side - 1, 0)
        if (side or position) and before not in places[scorecard]:
            raise Refusal(say("seat_gap", "Sides and positions must count from 0 without a gap."))
        places[scorecard].add((side, position))
    vouched = Scorecard.objects.filter(event__club=club).exclude(
        handed_in_by=None, disputed_by=None
    )
    for scorecard, *sides in vouched.values_list("pk", "handed_in_by", "disputed_by"):
        for side in (each for each in sides if each is not None):
            Side("side", term("Side")).check(side, len({each for each, _ in places[scorecard]}))


def _check_fixtures(event: Event) -> None:
    """Only a team event has teams and fixtures, and each fixture has its own teams' boards."""
    is_team_event = event.fixture is not None
    sizes = resolve_fixture(event.fixture, event.rules)["boards"] if is_team_event else []
    faults = [
        event.entries.filter(team__isnull=is_team_event),
        event.scorecards.matches().filter(fixture__isnull=is_team_event),
        event.scorecards.exclude(part_of=None).filter(
            Q(part_of__fixture=None) | Q(fixture__isnull=False)
        ),
        Substitute.objects.filter(seat__scorecard__event=event, replaces=None).filter(
            Q(seat__scorecard__part_of=None) | Q(seat__side__gt=1)
        ),
    ]
    if any(each.exists() for each in faults):
        raise Refusal(BAD_FIXTURES)
    standing = event.scorecards.matches().exclude(round=None)
    for fixture in open_scorecards(standing) if is_team_event else ():
        boards = [(each.scorecard.board, each.sides) for each in fixture.boards]
        if len(fixture.entries) != 2 or boards != [
            (n + 1, fixture.sides) for n in range(len(sizes))
        ]:
            raise Refusal(BAD_FIXTURES)
        for board in fixture.boards:
            outcome = board.sheet.outcome
            if outcome and not (outcome.is_walkover or all(board.players)):
                raise Refusal(BAD_FIXTURES)


def _replay(event: Event) -> None:
    resolve_rules(event.game, event.preset, event.options)
    _check_fixtures(event)
    for stage in event.stages.all():
        make_stage(event, stage.number, stage.format, stage.format_options, stage.ranking)
    record = load_event(event)
    figures(record)
    for round_ in record.rounds:
        words(from_json(round_.warnings))
