"""Whether what a club file brought in makes sense, asked before it is committed."""

from collections.abc import Callable, Iterator
from functools import partial

from games.messages import from_json
from games.rules import resolve_rules
from leagues.core.actors import COMMAND
from leagues.core.records import load_event
from leagues.core.wording import words
from leagues.events.services.stages import make_stage
from leagues.models import Club, Event
from leagues.players.services.players import check_player
from leagues.seasons.services.seasons import save_season
from leagues.standings.services.standings import figures


def checks(club: Club) -> Iterator[tuple[str, Callable[[], object]]]:
    """Each with the name of what it checks."""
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


def _replay(event: Event) -> None:
    resolve_rules(event.game, event.preset, event.options)
    for stage in event.stages.all():
        make_stage(event, stage.number, stage.format, stage.format_options, stage.ranking)
    record = load_event(event)
    figures(record)
    for round_ in record.rounds:
        words(from_json(round_.warnings))
