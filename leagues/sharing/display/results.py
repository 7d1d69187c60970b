"""A club's latest results: its finished events, and the fixtures of its team events."""

from dataclasses import dataclass
from datetime import datetime
from uuid import NAMESPACE_URL, uuid5

from django.db.models import F, Max, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext

from games.messages import from_json
from leagues.models import Club, EntryPlayer, Event, LogEntry, Scorecard
from leagues.sharing.display.events import standings_preview
from leagues.sharing.display.preview import dotted
from leagues.standings.display.leaders import leaders
from leagues.standings.services.standings import published_standings
from leagues.teams.display.fixtures import FixtureLine, fixture_lines

MOST_EVENTS = 20
MOST_FIXTURES = 40
# Lines of the log that change no result. Any other is taken to, so no correction goes untold.
BESIDE_THE_POINT = (
    Q(action__in=("decks_assigned", "link_renewed", "link_revoked", "turnout_ticked"))
    | Q(action__startswith="prize_")
    | Q(action__startswith="clock_")
    | Q(action="entry_changed", after__has_any_keys=["paid", "rebuy_paid", "checked_in"])
    & ~Q(after__has_key="guest")
    | Q(action="event_changed") & ~Q(after__has_any_keys=["name", "date", "venue", "points"])
)


@dataclass(frozen=True)
class Result:
    id: str
    address: str
    title: str
    paragraphs: list[str]
    played: datetime
    updated: datetime


def latest_results(club: Club) -> list[Result]:
    """The last to be played come first."""
    events = club.events.filter(public=True, casual=False)
    return sorted(
        [*_of_events(club, events), *_of_fixtures(events)],
        key=lambda result: (result.played, result.id),
        reverse=True,
    )


def _of_events(club: Club, events: QuerySet[Event]) -> list[Result]:
    finished = Q(scorecards__state=Scorecard.State.FINISHED)
    over = events.filter(published_as_over=True).select_related("division__season__league")
    ended = over.annotate(ended=Max("scorecards__played_at", filter=finished)).exclude(ended=None)
    latest = list(ended.order_by("-ended", "-id")[:MOST_EVENTS])
    # The standings say nothing yet of a change that is still to be published.
    is_published = Q(event__outdated_at=None) | Q(at__lt=F("event__outdated_at"))
    changes = _changes().filter(is_published, event__in=latest).values_list("event")
    changed = dict(changes.annotate(Max("at")))
    renamed = _renamed(club)
    return [_of_event(event, event.ended, changed.get(event.pk), renamed) for event in latest]


def _renamed(club: Club) -> dict[int, datetime]:
    """When each player was last changed, so that feed readers drop a name that is now hidden."""
    lines = club.log.filter(action__in=("player_changed", "forgot", "merged")).order_by("at")
    return {
        named.key: at
        for summary, at in lines.values_list("summary", "at")
        for named in from_json(summary).params.values()
    }


def _of_event(
    event: Event, ended: datetime, changed: datetime | None, renamed: dict[int, datetime]
) -> Result:
    published = published_standings(event, public=True)
    preview = standings_preview(event, published)
    named = EntryPlayer.objects.filter(entry__in=[row["entry"] for row in leaders(published)])
    moments = [changed, *map(renamed.get, named.values_list("player", flat=True))]
    changed = max(filter(None, moments), default=None)
    winners = [line.text for line in preview.lines if line.rank == 1]
    title = event.name
    if len(winners) == 1:
        title = gettext("%(name)s wins %(event)s") % {"name": winners[0], "event": event.name}
    elif winners:
        shared = {"names": ", ".join(winners), "event": event.name}
        title = gettext("%(names)s share first place in %(event)s") % shared
    paragraphs = [preview.summary, preview.subtitle]
    return _result(_id(event), event.get_absolute_url(), title, paragraphs, ended, changed)


def _of_fixtures(events: QuerySet[Event]) -> list[Result]:
    finished = Scorecard.objects.filter(
        event__in=events, fixture__isnull=False, state=Scorecard.State.FINISHED
    )
    newest_first = finished.order_by("-played_at", "-id").values_list("pk", flat=True)
    latest = list(newest_first[:MOST_FIXTURES])
    own = _changes().filter(Q(scorecard__in=latest) | Q(scorecard__part_of__in=latest))
    by_fixture = own.values_list(Coalesce("scorecard__part_of", "scorecard"))
    changed = dict(by_fixture.annotate(Max("at")))
    lines = fixture_lines(Scorecard.objects.filter(pk__in=latest))
    return [_of_fixture(line, changed.get(line.id)) for line in lines]


def _of_fixture(line: FixtureLine, changed: datetime | None) -> Result:
    event, day = line.event, line.details.date
    winners = [side.name for side in (line.home, line.away) if side.won]
    verdict = gettext("Won by %(name)s") % {"name": winners[0]} if len(winners) == 1 else ""
    season = hasattr(event, "division") and event.division.season.title
    return _result(
        _id(event, line.id),
        line.address,
        f"{line.home.name} {line.score or '–'} {line.away.name}",
        [
            dotted([verdict, line.remark]) or gettext("A draw"),
            dotted([season, event.name, line.round_name, day and date_format(day)]),
        ],
        line.details.scorecard.played_at,
        changed,
    )


def _changes() -> QuerySet[LogEntry]:
    return LogEntry.objects.exclude(BESIDE_THE_POINT).order_by()


def _result(
    id: str, address: str, title: str, texts: list[str], played: datetime, changed: datetime | None
) -> Result:
    """A club file brings no log along. A match played ahead of its day bears that day."""
    updated = changed or min(played, timezone.now())
    return Result(id, address, title, list(filter(None, texts)), min(played, updated), updated)


def _id(event: Event, fixture: int | None = None) -> str:
    """The same under another name or address, and on no other installation."""
    return uuid5(NAMESPACE_URL, f"kibitz:{event.pk}:{event.seed}:{fixture or ''}").urn
