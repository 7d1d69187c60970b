"""The made-up club's team league, half way through its season."""

from datetime import time, timedelta
from random import Random

from django.utils import timezone

from leagues.core.actors import COMMAND, TABLE_LINK
from leagues.demo.programme import TEAMS
from leagues.models import Club, Event, Scorecard, Team
from leagues.scorecards.services import scorekeeping
from leagues.scorecards.services.editing import Change
from leagues.teams.services import fixtures, line_ups
from leagues.teams.services.divisions import divisions_of
from leagues.teams.services.schedule import schedule_season
from leagues.teams.services.set_up import set_up_league
from leagues.teams.services.squads import signed_for
from scoring.fixtures.rules import SCORINGS
from scoring.made_up import play_out
from scoring.match import Match
from scoring.schedule.days import Rhythm

BOARDS = 3
WEEKS_PLAYED = 4


def hold_league(club: Club, rng: Random) -> None:
    today, scoring = timezone.localdate(timezone=club.zone), SCORINGS["boards"]
    first_day = today - timedelta(weeks=WEEKS_PLAYED)
    season = set_up_league(
        club,
        COMMAND,
        name="Pub League",
        season=str(first_day.year),
        pasted=TEAMS,
        game="sixty_six",
        format_options={"cycles": 2},
        fixture={"boards": [1] * BOARDS, "counts": scoring.counts},
        points=dict(scoring.points),
        table_scoring=Event.TableScoring.CONFIRM,
        start_time=time(20),
        public=True,
    )
    events = [each.event for each in divisions_of(season)]
    schedule_season(events, Rhythm(first_day), COMMAND, seed=rng.getrandbits(30))
    past = Scorecard.objects.filter(event__in=events, fixture__date__lt=today)
    *played, postponed, handed_in = past.order_by("fixture__date", "pk")
    for fixture in played:
        _play(fixture, rng)
    fixtures.postpone_fixture(postponed, today + timedelta(2), Change(COMMAND, postponed.version))
    by_captain = Change(TABLE_LINK, handed_in.version, side=0)
    scorekeeping.save_result(handed_in, {"totals": [2, 1]}, by_captain)


def _play(fixture: Scorecard, rng: Random) -> None:
    teams = Team.objects.filter(entries__seats__scorecard=fixture).order_by("entries__seats__side")
    home, away = (rng.sample(sorted(signed_for(team, None)), BOARDS) for team in teams)
    for number in range(BOARDS):
        match = Match(fixture.event.rules, 2)
        play_out(match, [0.5, 0.5], rng)
        fixture = line_ups.save_board(
            fixture,
            number + 1,
            Change(COMMAND, fixture.version),
            home=[home[number]],
            away=[away[number]],
            result={"totals": [list(totals) for totals in match.game_totals]},
        ).scorecard
