"""Moving a written import from backstage into its club, in a few statements whatever its size."""

from collections.abc import Mapping
from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from leagues.core.inserting import update_by_key
from leagues.core.versions import announce
from leagues.models import Club, Entry, Event, Import, LogEntry, Player, Round, Scorecard, Stage

# If the importer dies before it has ranked its events, the runner takes over after this long.
LEFT_TO_THE_IMPORTER = timedelta(minutes=1)


def stages_to_add_to(events: list[int]) -> dict[int, int] | None:
    """By event. `None` if one is no longer a single stage of free play."""
    stages = list(Stage.objects.filter(event__in=events).only("event", "format"))
    if len(stages) != len(events) or not all(stage.kind.is_free_play for stage in stages):
        return None
    return {stage.event_id: stage.pk for stage in stages}


def add_to_events(stand_ins: Mapping[int, int], stages: Mapping[int, int]) -> None:
    """`stand_ins` maps each to its real event, which must be locked."""
    rounds = Round.objects.filter(event__in=list(stages)).order_by().values_list("event")
    last = dict(rounds.annotate(Max("number")))
    moves = {key: (event, stages[event], last.get(event, 0)) for key, event in stand_ins.items()}
    update_by_key(Round, "event", moves, event="{}", stage="{}", number="number + {}")
    for model in (Entry, Scorecard, LogEntry):
        update_by_key(model, "event", {key: (pk,) for key, pk in stand_ins.items()}, event="{}")


def add_to_club(club: Club, record: Import, new_events: list[int]) -> None:
    backstage = record.club_id
    Event._base_manager.filter(pk__in=new_events).update(club=club)
    announce(Event, new_events)
    for model in (Player, LogEntry):
        model.objects.filter(club=backstage).update(club=club)
    record.club, record.at = club, timezone.now()
    record.save(update_fields=["club", "at"])


def keep_from_the_runner(events: list[int]) -> None:
    """Ranking them takes long, and other clubs' standings would wait behind that."""
    Event.objects.filter(pk__in=events).update(retry_at=timezone.now() + LEFT_TO_THE_IMPORTER)
