"""Made-up team events, built through the services."""

from django.db import transaction

from leagues.core.actors import COMMAND, TABLE_LINK
from leagues.players.services import players
from leagues.rounds.services import rounds
from leagues.scorecards.services.opening import open_scorecard
from leagues.teams.services import line_ups, squads, teams
from tests.factories import change, make_event


def make_team(club, name, size=4, venue=None):
    """Its players are called "Ant 1", "Ant 2" and so on."""
    squad = [players.add_player(club, f"{name} {n + 1}", COMMAND).pk for n in range(size)]
    venue = f"{name} Arms" if venue is None else venue
    return teams.add_team(club, name, COMMAND, players=squad, venue=venue)


def make_team_event(club, entered=4, format="round_robin", fixture=None, size=4, **settings):
    """`entered` is a count, or a list of teams or their names. By default three single boards."""
    fixture = {"boards": [1, 1, 1]} | (fixture or {})
    if isinstance(entered, int):
        entered = [f"{settings.get('slug', 'Team')} {chr(65 + n)}" for n in range(entered)]
    with transaction.atomic():
        event = make_event(club, format=format, fixture=fixture, **settings)
        made = [make_team(club, each, size) if isinstance(each, str) else each for each in entered]
        teams.enter_teams(event, [team.pk for team in made], COMMAND)
    return event


def draw_fixtures(event, *tables, byes=()):
    """The next round, by hand if `tables` of entry ids are given. Gives its fixtures."""
    by_hand = rounds.HandDraw(tables, byes) if tables else None
    round_ = rounds.draw_round(event, event.rounds.count() + 1, COMMAND, by_hand)
    return list(round_.scorecards.matches())


def squads_at(fixture):
    """The ids of the home and the away squad."""
    return [
        list(squads.squad_of(seat.entry.team).values_list("pk", flat=True))
        for seat in fixture.seats.all()
    ]


def captain(fixture, side, **more):
    return change(fixture, TABLE_LINK, side=side, **more)


def play_board(fixture, number, totals=None, by=None, **named):
    """With the next players of each squad, unless they are `named`. `by` is a captain's side."""
    sizes = fixture.event.fixture["boards"]
    places = range(sum(sizes[: number - 1]), sum(sizes[:number]))
    home, away = ([squad[n % len(squad)] for n in places] for squad in squads_at(fixture))
    made = change(fixture) if by is None else captain(fixture, by)
    result = totals and {"totals": totals}
    return line_ups.save_board(
        fixture, number, made, **{"home": home, "away": away, "result": result} | named
    )


def play_fixture(fixture, *totals, by=None):
    """Totals for each board in turn."""
    with transaction.atomic():
        for number, each in enumerate(totals, 1):
            play_board(fixture, number, list(each), by)
    return open_scorecard(fixture.pk)
