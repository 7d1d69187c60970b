"""An event's chain of stages."""

from typing import Any

from django.db.models import Count, F

from games.errors import Conflict, Refusal
from games.messages import say
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm
from leagues.core.names import clean_name
from leagues.core.records import load_event
from leagues.core.validation import check_model
from leagues.core.versions import changing
from leagues.events.services.entries import MOST_ENTRIES
from leagues.models import EntryPlayer, Event, Stage
from leagues.rounds.services.consequences import guarding_later_stages
from leagues.rounds.services.seeding import seed_ahead
from scoring.formats.registry import find_format
from scoring.pairing.history import require_results
from scoring.standings import resolve_ranking

MOST_STAGES = 10
DETAILS = ("name", "format", "format_options", "ranking", "qualifiers")


def make_stage(
    event: Event, number: int, format_key: object, options: object, ranking: object
) -> Stage:
    """A checked stage, not yet saved."""
    format_, game = find_format(format_key), event.match_rules.game
    if not format_.suits(game):
        message = say(
            "format_unsuitable",
            "%(format)s does not suit %(game)s.",
            format=format_.name,
            game=game.name,
        )
        raise Refusal(message, "format")
    if number > 1 and not format_.has_draw:
        message = say(
            "free_comes_first", "%(format)s can only be the first stage.", format=format_.name
        )
        raise Refusal(message, "format")
    given = {} if options is None else options
    resolved = (
        format_.resolve_options(game, given)
        if number == 1
        else format_.resolve_later_options(game, given, event.stages.get(number=1).tickets)
    )
    if event.fixture and format_.tickets(resolved) > 1:
        raise Refusal(say("team_enters_once", "A team enters only once."), "max_entries")
    return Stage(
        event=event,
        number=number,
        format=format_.key,
        format_options=resolved,
        ranking=list(resolve_ranking(format_, event.match_rules, ranking)),
    )


def add_stage(
    event: Event,
    actor: Actor,
    *,
    format: str,
    format_options: object = None,
    ranking: object = None,
    qualifiers: int | None = None,
    name: str = "",
) -> Stage:
    """A new last stage for the best `qualifiers` of the one before, or for all of them."""
    with changing(event):
        number = event.stages.count() + 1
        if number > MOST_STAGES:
            message = say(
                "too_many_stages", "An event has at most %(most)s stages.", most=MOST_STAGES
            )
            raise Refusal(message)
        stage = make_stage(event, number, format, format_options, ranking)
        stage.name, stage.qualifiers = name, qualifiers
        _check(stage)
        stage.save()
        summary = say("stage_added", "Stage %(number)s added", number=number)
        log.record(event, actor, summary, after=_details(stage))
    return stage


def update_stage(stage: Stage, actor: Actor, *, confirm: Confirm = False, **details: Any) -> Stage:
    """Change any of `DETAILS`. Options left out keep their values, unless the format changes."""
    if unknown := details.keys() - set(DETAILS):
        raise TypeError(f"Not details of a stage: {sorted(unknown)}")
    event = stage.event
    with changing(event), guarding_later_stages(event, actor, confirm):
        stage.refresh_from_db()
        before = _details(stage)
        same_format = details.get("format", stage.format) == stage.format
        given = (
            before if same_format else before | {"format_options": {}, "ranking": None}
        ) | details
        options = given["format_options"]
        if same_format and isinstance(options, dict):
            options = stage.format_options | options
        made = make_stage(event, stage.number, given["format"], options, given["ranking"])
        made.pk, made.name, made.qualifiers = stage.pk, given["name"], given["qualifiers"]
        _check(made)
        _check_against_rounds(stage, made)
        after = _details(made)
        Stage.objects.filter(pk=stage.pk).update(**after)
        seed_ahead(event)
        stage.refresh_from_db()
        summary = say("stage_changed", "Stage %(number)s changed", number=stage.number)
        log.record(event, actor, summary, before=before, after=after)
    return stage


def remove_stage(stage: Stage, actor: Actor) -> None:
    event = stage.event
    with changing(event):
        stage.refresh_from_db()
        if stage.number == 1 or stage.rounds.exists():
            message = say("stage_needed", "Only a later stage that has not begun can be removed.")
            raise Conflict(message)
        summary = say("stage_removed", "Stage %(number)s removed", number=stage.number)
        log.record(event, actor, summary, before=_details(stage))
        Stage.objects.filter(pk=stage.pk).delete()
        for later in event.stages.filter(number__gt=stage.number):
            Stage.objects.filter(pk=later.pk).update(number=F("number") - 1)


def close_stage(stage: Stage, actor: Actor, *, closed: bool = True) -> Stage:
    """End a stage where it stands, so that the next can be drawn; or take that back."""
    event = stage.event
    with changing(event):
        current = load_event(event).current
        if current.row != stage or not current.rounds:
            raise Conflict(say("stage_not_current", "This stage is not the one being played."))
        if closed:
            require_results(current.plain)
        stage.closed = closed
        stage.save(update_fields=["closed"])
        summary = (
            say("stage_closed", "Stage %(number)s ended", number=stage.number)
            if closed
            else say("stage_reopened", "Stage %(number)s reopened", number=stage.number)
        )
        log.record(event, actor, summary)
    return stage


def _details(stage: Stage) -> dict[str, Any]:
    return {name: getattr(stage, name) for name in DETAILS}


def _check(stage: Stage) -> None:
    stage.name = clean_name(stage.name)
    check_model(stage, exclude=("event",))
    game = stage.event.match_rules.game
    least = stage.kind.fewest_entries(game)
    if stage.number == 1:
        stage.qualifiers = None
    elif stage.qualifiers is not None and not least <= stage.qualifiers <= MOST_ENTRIES:
        message = say(
            "qualifiers_range",
            "Between %(least)s and %(most)s entries can go on.",
            least=least,
            most=MOST_ENTRIES,
        )
        raise Refusal(message, "qualifiers")
    members = EntryPlayer.objects.filter(entry__event=stage.event).order_by()
    for size in set(members.values("entry").annotate(n=Count("pk")).values_list("n", flat=True)):
        stage.kind.check_entry(game, stage.format_options, size)
    if members.values("player").annotate(n=Count("pk")).filter(n__gt=stage.tickets).exists():
        message = say("tickets_held", "Some players hold more tickets than this stage allows.")
        raise Conflict(message, "max_entries")


def _check_against_rounds(stage: Stage, changed: Stage) -> None:
    drawn = stage.rounds.count()
    if not drawn:
        return
    options = changed.format_options
    # An option that is newer than the stage has had its default all along.
    game = stage.event.match_rules.game
    stored = {each.name: each.default for each in stage.kind.options(game)}
    stored |= stage.format_options
    moved = {name for name in options if options[name] != stored.get(name)}
    if moved and stage.event.rounds.filter(stage__number__gt=stage.number).exists():
        raise Conflict(
            say("stage_is_past", "The next stage has begun, so these options are fixed.")
        )
    fixed = sorted(moved - set(stage.kind.changeable_options))
    fixed += [n for n in ("qualifiers", "format") if getattr(stage, n) != getattr(changed, n)]
    if fixed:
        message = say("stage_has_begun", "To change this, first undo the rounds of this stage.")
        raise Conflict(message, fixed[-1])
    changed.kind.check_change(options, drawn)
