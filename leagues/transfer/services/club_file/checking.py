"""Whether what a club file brought in makes sense, asked before it is committed."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from games.errors import Refusal
from games.messages import from_json, say
from games.rules import resolve_rules
from leagues.core.actors import COMMAND
from leagues.core.records import load_event
from leagues.core.wording import words
from leagues.events.services.stages import make_stage
from leagues.models import Club, Event, Seat
from leagues.players.services.players import check_player
from leagues.seasons.services.seasons import save_season
from leagues.standings.services.standings import figures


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


def _replay(event: Event) -> None:
    resolve_rules(event.game, event.preset, event.options)
    for stage in event.stages.all():
        make_stage(event, stage.number, stage.format, stage.format_options, stage.ranking)
    record = load_event(event)
    figures(record)
    for round_ in record.rounds:
        words(from_json(round_.warnings))
