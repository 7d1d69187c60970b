"""Creating, changing and finishing events."""

from typing import Any

from django.utils import timezone

from games.errors import Conflict, Refusal
from games.messages import say, say_count, term
from games.rules import resolve_rules
from leagues.core import log
from leagues.core.actors import Actor
from leagues.core.confirming import Confirm, NeedsConfirmation, ask_first
from leagues.core.names import clean_name
from leagues.core.validation import check_model, unique_slug
from leagues.core.versions import announce, changing
from leagues.events.services.dates import move_play
from leagues.events.services.entries import MOST_ENTRIES, places_freed
from leagues.events.services.fixture_rules import changed_fixture
from leagues.events.services.stages import make_stage
from leagues.models import UNFINISHED, Club, Event
from leagues.rounds.services.consequences import guarding_later_stages
from leagues.standings.services.standings import results_changed
from scoring.fixtures.rules import resolve_fixture
from scoring.standings import read_points

# What can change at any time without rescoring a deal.
DETAILS = (
    "name",
    "slug",
    "date",
    "start_time",
    "venue",
    "description",
    "public",
    "points",
    "table_scoring",
    "self_report",
    "round_minutes",
    "fixture",
    "sign_up",
    "capacity",
    "sign_up_closes",
    "fee",
    "rebuy_fee",
)
FEES = ("fee", "rebuy_fee")


def create_event(
    club: Club,
    actor: Actor,
    *,
    game: str,
    format: str,
    preset: str | None = None,
    options: object = None,
    format_options: object = None,
    ranking: object = None,
    finished: bool = False,
    **details: Any,
) -> Event:
    """An event with its first stage. `details` are any of `DETAILS`."""
    rules = resolve_rules(game, preset, options)
    event = Event(club=club, game=game, preset=rules.preset, options=rules.options)
    event.counts_past_target = False
    event.finished_at = timezone.now() if finished else None
    _set_details(event, {"date": timezone.localdate(timezone=club.zone), **details})
    stage = make_stage(event, 1, format, format_options, ranking)
    with unique_slug(event):
        event.save()
        stage.save()
        log.record(event, actor, say("event_created", "Event created"), after=_details(event))
        announce(Event, [event.pk])
    return event


def update_event(event: Event, actor: Actor, *, confirm: Confirm = False, **details: Any) -> Event:
    """New `points` that send other entries on to a stage that has begun need `confirm`.

    To keep what someone else saves meanwhile, give them as a function of the stored points.
    """
    with changing(event), guarding_later_stages(event, actor, confirm):
        before, old_date = _details(event), event.date
        if callable(details.get("points")):
            details["points"] = details["points"](event.points)
        if "fixture" in details:
            details["fixture"] = changed_fixture(event, details["fixture"])
        _set_details(event, details)
        with unique_slug(event):
            event.save(update_fields=list(details))
        if event.date != old_date:
            move_play(event, old_date)
        after = _details(event)
        changed = [name for name in DETAILS if before[name] != after[name]]
        log.record(
            event,
            actor,
            say("event_changed", "Event changed"),
            before={name: before[name] for name in changed},
            after={name: after[name] for name in changed},
        )
        if {"capacity", "sign_up", "sign_up_closes"} & set(changed):
            places_freed.send(Event, event=event, actor=actor)
    return event


def finish_event(event: Event, actor: Actor, *, confirm: Confirm = True) -> Event:
    """End free play, or stop early. Unfinished matches do not count."""
    with changing(event):
        if event.finished_at is not None:
            return event
        unfinished = event.scorecards.matches().filter(state__in=UNFINISHED)
        if out := list(unfinished.values_list("pk", flat=True)):
            note = say_count(
                "tables_still_out",
                "%(count)s table has no result yet, and will not count until it has one.",
                "%(count)s tables have no result yet, and will not count until they have one.",
                len(out),
            )
            question = term("Finish the event now?")
            ask_first(NeedsConfirmation([], question=question, note=note, basis=out), confirm)
        event.finished_at = timezone.now()
        event.save(update_fields=["finished_at"])
        log.record(event, actor, say("event_finished", "Event finished"))
    return event


def reopen_event(event: Event, actor: Actor) -> Event:
    with changing(event):
        if event.finished_at is not None:
            event.finished_at = None
            event.save(update_fields=["finished_at"])
            log.record(event, actor, say("event_reopened", "Event reopened"))
    return event


def delete_event(event: Event, actor: Actor, *, confirm: Confirm = True) -> None:
    """Only an event with nothing scored can go."""
    with changing(event):
        scorecards = event.scorecards.filter(round__isnull=False)
        if (
            scorecards.filter(deals__isnull=False).exists()
            or scorecards.filter(result__isnull=False).exists()
        ):
            message = say(
                "event_has_results",
                "This event has results. Make it private, or undo its rounds first.",
            )
            raise Conflict(message)
        asking = NeedsConfirmation(
            [],
            question=term("Delete this event?"),
            note=term("Its entries and its draw go with it. The players stay in the club."),
            basis=[event.entries.count(), event.rounds.count()],
        )
        ask_first(asking, confirm)
        log.record(event.club, actor, say("event_deleted", "Event deleted"), before=_details(event))
        results_changed.send(Event, event=event)
        Event.objects.filter(pk=event.pk).delete()


def _set_details(event: Event, details: dict[str, Any]) -> None:
    if unknown := details.keys() - set(DETAILS):
        raise TypeError(f"Not details of an event: {sorted(unknown)}")
    for name, value in details.items():
        setattr(event, name, value)
    event.name, event.venue = clean_name(event.name), clean_name(event.venue)
    event.points = {} if event.points is None else event.points
    if event.fixture is not None:
        event.fixture = resolve_fixture(event.fixture, event.rules)
    if read_points(event.points).per_score and not event.fixture:
        message = say("per_score_needs_teams", "Only a team event gives points for the score.")
        raise Refusal(message, "per_score")
    if event.fixture and event.sign_up != Event.SigningUp.OFF:
        message = say("no_sign_up_for_teams", "A team event has no sign-up. Staff enter its teams.")
        raise Refusal(message, "sign_up")
    check_model(event)
    if event.capacity is not None and not 1 <= event.capacity <= MOST_ENTRIES:
        message = say(
            "bad_capacity", "Give 1 to %(most)s places, or none for no limit.", most=MOST_ENTRIES
        )
        raise Refusal(message, "capacity")


def _details(event: Event) -> dict[str, Any]:
    values = {name: getattr(event, name) for name in DETAILS}
    values |= {name: values[name] and str(values[name]) for name in ("date", "start_time")}
    values |= {name: f"{values[name]:.2f}" for name in FEES if values[name] is not None}
    closes = event.sign_up_closes
    return values | {"sign_up_closes": closes and str(closes.astimezone(event.club.zone))}
