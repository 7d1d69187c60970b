"""Processor time of the desk's pages for a small event, 500 tables and 20,000 scorecards.

Run with `python -m benchmarks.desk`. It uses a throwaway SQLite database.
"""

import os
import statistics
import tempfile
import time

import django

SIZES = ((8, False), (500, False), (20_000, True))
MOST_ENTRIES = 1000
REPEATS = 9


def make_event(club, tables, is_finished):
    from django.utils import timezone

    from leagues.core.actors import COMMAND
    from leagues.events.services import events
    from leagues.models import Entry, EntryPlayer, Scorecard, Seat
    from leagues.rounds.services import rounds

    name = f"night-{tables}"
    event = events.create_event(
        club, COMMAND, game="schnapsen", format="free", slug=name, name=name
    )
    players = club.players.order_by("pk")[: 2 * tables]
    entries = Entry.objects.bulk_create(Entry(event=event) for _ in players)
    EntryPlayer.objects.bulk_create(
        EntryPlayer(entry=entry, player=player)
        for entry, player in zip(entries, players, strict=True)
    )
    first = rounds.add_table(event, [entry.pk for entry in entries[:2]], COMMAND)
    ending = {"state": "finished", "result": {"totals": [7, 3]}} if is_finished else {}
    cards = Scorecard.objects.bulk_create(
        Scorecard(event=event, round=first.round, table=n, played_at=timezone.now(), **ending)
        for n in range(2, tables + 1)
    )
    Seat.objects.bulk_create(
        Seat(scorecard=card, side=side, entry=entries[(2 * n + side) % len(entries)])
        for n, card in enumerate(cards, 1)
        for side in (0, 1)
    )
    return first


def milliseconds(client, path):
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        assert client.get(path).status_code in (200, 302)
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def main():
    from django.core.management import call_command
    from django.test import Client

    from leagues.models import Club, Player, User

    call_command("migrate", verbosity=0)
    club = Club.objects.create(slug="made-up", name="Made-up club")
    for number in range(MOST_ENTRIES):
        Player.objects.create(club=club, name=f"Player x{number:04}")
    client = Client()
    client.force_login(User.objects.create_superuser("scorer"))
    print(f"{'tables':>8} {'desk':>8} {'by number':>10} {'by name':>8} {'sheet':>8}  (median ms)")
    for tables, is_finished in SIZES:
        card = make_event(club, tables, is_finished)
        desk = f"/admin/events/{card.event_id}/"
        paths = (desk, f"{desk}?q=7", f"{desk}?q=x0007", f"/admin/scorecards/{card.pk}/")
        times = (milliseconds(client, path) for path in paths)
        print("{:8} {:8.1f} {:10.1f} {:8.1f} {:8.1f}".format(tables, *times))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        for name in ("DATABASE_URL", "CELERY_BROKER_URL", "KIBITZ_URL"):
            os.environ.pop(name, None)
        os.environ.update(KIBITZ_HOME=home, DJANGO_SETTINGS_MODULE="leagues.settings")
        django.setup()
        main()
