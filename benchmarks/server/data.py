"""Made-up clubs to measure on. Prints what the measuring process needs, as JSON."""

import json
import sys
from collections.abc import Callable
from random import Random
from time import process_time
from typing import Any

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.db.models import F  # noqa: E402

from leagues.accounts.services import tokens  # noqa: E402
from leagues.clubs import services as clubs  # noqa: E402
from leagues.core import publishing  # noqa: E402
from leagues.core.actors import COMMAND  # noqa: E402
from leagues.core.records import load_event  # noqa: E402
from leagues.core.versions import outdate  # noqa: E402
from leagues.events.services import events  # noqa: E402
from leagues.hosting import database  # noqa: E402
from leagues.models import (  # noqa: E402
    Club,
    Deal,
    Entry,
    EntryPlayer,
    Event,
    LogEntry,
    Player,
    Round,
    Scorecard,
    Seat,
    User,
)
from leagues.rounds.services import rounds  # noqa: E402
from leagues.standings.services import standings  # noqa: E402
from scoring.match import Match  # noqa: E402

ROUNDS = 7
LONGEST_MATCH = [{"ending": "claim", "by": n % 2, "band": "33_up"} for n in range(13)]
random = Random(1)


def random_match(event: Event) -> list[dict[str, Any]]:
    match, deals = Match(event.rules, 2), []
    while not match.finished:
        band = random.choice(["33_up", "33_up", "under_33", "no_trick"])
        deals.append({"ending": "claim", "by": random.randrange(2), "band": band})
        match.add(deals[-1])
    return deals


def new_event(club: Club, slug: str, entries: int, format: str, **options: Any) -> Event:
    event = events.create_event(
        club, COMMAND, game="schnapsen", format=format, slug=slug, name=slug, public=True, **options
    )
    people = [Player(club=club, name=f"Made-up Player {slug} {n}") for n in range(entries)]
    for player in people:
        player.make_keys()
    Player.objects.bulk_create(people)
    entered = Entry.objects.bulk_create(Entry(event=event, lot=n) for n in range(entries))
    EntryPlayer.objects.bulk_create(
        EntryPlayer(entry=entry, player=player)
        for entry, player in zip(entered, people, strict=True)
    )
    return event


def fill(event: Event, cards: list[Scorecard], match: Callable[[], list[Any]]) -> None:
    deals = Deal.objects.bulk_create(
        Deal(scorecard=card, number=number, facts=facts)
        for card in cards
        for number, facts in enumerate(match(), 1)
    )
    LogEntry.objects.bulk_create(
        LogEntry(
            club_id=event.club_id,
            event=event,
            scorecard=deal.scorecard,
            action="deal_added",
            summary="Made up",
            after={"facts": deal.facts},
        )
        for deal in deals
    )
    event.scorecards.update(state=Scorecard.State.FINISHED)


def swiss(club: Club, slug: str, entries: int) -> Event:
    """Six rounds played deal by deal, and the seventh just drawn."""
    event = new_event(club, slug, entries, "swiss", format_options={"rounds": ROUNDS})
    for number in range(1, ROUNDS + 1):
        cards = list(rounds.draw_round(event, number, COMMAND).scorecards.all())
        if number < ROUNDS:
            fill(event, cards, lambda: random_match(event))
    outdate(Event.objects.filter(pk=event.pk))
    standings.publish_event(event.pk)
    return event


def copy_first_match(event: Event, first: Scorecard) -> None:
    """Its deals and log, to every other table. The ORM would take minutes over a million."""
    for model in (Deal, LogEntry):
        table = model._meta.db_table
        own = [each.column for each in model._meta.fields if each.name not in ("id", "scorecard")]
        columns = [connection.ops.quote_name(str(name)) for name in own]
        connection.cursor().execute(
            f"INSERT INTO {table} (scorecard_id, {', '.join(columns)})"
            f" SELECT card.id, {', '.join(f'original.{name}' for name in columns)}"
            f" FROM leagues_scorecard card, {table} original"
            " WHERE card.event_id = %s AND card.id <> %s AND original.scorecard_id = %s",
            [event.pk, first.pk, first.pk],
        )


def other_clubs(count: int, deals: int) -> None:
    for number in range(count):
        with transaction.atomic():
            club = Club.objects.create(slug=f"club-{number}", name=f"Made-up Club {number}")
            event = new_event(club, "history", 40, "free")
            round_ = Round.objects.create(
                event=event, stage=event.stages.get(), number=1, date=event.date
            )
            cards = Scorecard.objects.bulk_create(
                Scorecard(event=event, round=round_, table=table + 1, played_at=round_.drawn_at)
                for table in range(-(-deals // count // len(LONGEST_MATCH)) + 1)
            )
            entries = list(event.entries.all())
            Seat.objects.bulk_create(
                Seat(scorecard=card, side=side, entry=entry)
                for card in cards
                for side, entry in enumerate(random.sample(entries, 2))
            )
            fill(event, cards[:1], LONGEST_MATCH.copy)
            copy_first_match(event, cards[0])
    # Their standings are never read, and working them out would only delay the run.
    for model in publishing.versioned_models():
        model._default_manager.filter(club__slug__startswith="club-").update(
            published_version=F("version"), published_release=publishing.release()
        )


def recompute_seconds(event: Event) -> float:
    times = []
    for _ in range(7):
        began = process_time()
        standings.figures(load_event(event))
        times.append(process_time() - began)
    return sorted(times)[3]


def main(size: str) -> None:
    settings.TASK_RUNNER = "embedded"
    database.prepare(upgrade=True)
    if size == "large":
        other_clubs(200, 1_000_000)
    user = User.objects.create_user("benchmark")
    club = clubs.save_club(Club(slug="bench", name="Made-up Club"), user)
    event = swiss(club, "open", 128)
    found: dict[str, Any] = {
        "token": tokens.issue(user),
        "club": club.pk,
        "event": event.pk,
        "cards": list(event.scorecards.filter(round__number=ROUNDS).values_list("pk", flat=True)),
        "deals": Deal.objects.count(),
    }
    if size == "scaling":
        tenfold = swiss(club, "tenfold", 1280)
        found["recompute"] = [recompute_seconds(each) for each in (event, tenfold)]
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # As autovacuum would have done over the years.
    print(json.dumps(found))


if __name__ == "__main__":
    main(sys.argv[1])
