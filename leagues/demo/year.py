"""The made-up club's year: a Keizer under way, and a ladder that its players run."""

from datetime import timedelta
from random import Random
from typing import Any

from django.utils import timezone

from leagues.core.actors import COMMAND
from leagues.core.records import load_event
from leagues.demo.programme import MEMBERS
from leagues.events.services import events
from leagues.events.services.set_up import enter_players
from leagues.models import Club, Event, Scorecard
from leagues.rounds.services import round_changes, rounds
from leagues.rounds.services.answers import save_answers
from leagues.scorecards.services import scorekeeping
from leagues.scorecards.services.editing import Change
from scoring.formats.keizer import Keizer
from scoring.formats.ladder import Ladder
from scoring.formats.turnout import Turnout
from scoring.made_up import play_out
from scoring.match import Match

WEEKS_PLAYED = 4
GUEST = "Vilma Visitor"
# Days ago. The last two are still open, and the first of those is overdue.
CHALLENGES_PLAYED, CHALLENGES_OPEN = (27, 25, 24, 22, 21, 19), (17, 3)


def hold_year(club: Club, rng: Random) -> None:
    _hold_keizer(club, rng)
    _hold_ladder(club, rng)


def _hold_keizer(club: Club, rng: Random) -> None:
    event = _set_up(club, "Thursday Keizer", "thursday-keizer", Keizer.key)
    names = "\n".join(rng.sample(MEMBERS, 11))
    members = [entry.pk for entry in enter_players(event, COMMAND, pasted=names)]
    for week in range(WEEKS_PLAYED):
        excused, _absent, *present = rng.sample(members, len(members))
        if week == 2:
            present += [each.pk for each in enter_players(event, COMMAND, pasted=GUEST, guest=True)]
        round_ = rounds.draw_round(event, week + 1, COMMAND, turnout=Turnout(present, [excused]))
        round_changes.set_round_date(round_, event.date + timedelta(weeks=week), COMMAND)
        for scorecard in round_.scorecards.all():
            _play(scorecard, rng)
    answers = dict(zip(rng.sample(members, 5), (True, True, True, True, False), strict=True))
    save_answers(event, answers, COMMAND)


def _hold_ladder(club: Club, rng: Random) -> None:
    reporting = Event.SelfReport.CONFIRM
    event = _set_up(club, "Club Ladder", "club-ladder", Ladder.key, self_report=reporting)
    enter_players(event, COMMAND, pasted="\n".join(rng.sample(MEMBERS, 10)))
    for days_ago in (*CHALLENGES_PLAYED, *CHALLENGES_OPEN):
        stage = load_event(event).current
        allowed = [
            (each.id, defender)
            for each in stage.plain.entrants
            for defender in stage.format.defenders(stage.plain, each.id)
        ]
        scorecard = rounds.add_table(event, rng.choice(allowed), COMMAND)
        scorekeeping.set_time_of_play(scorecard, timezone.now() - timedelta(days_ago), COMMAND)
        if days_ago in CHALLENGES_PLAYED:
            _play(scorecard, rng)


def _set_up(club: Club, name: str, slug: str, format_key: str, **settings: Any) -> Event:
    began = timezone.localdate(timezone=club.zone) - timedelta(weeks=WEEKS_PLAYED)
    return events.create_event(
        club,
        COMMAND,
        name=name,
        slug=slug,
        date=began,
        game="schnapsen",
        format=format_key,
        public=True,
        **settings,
    )


def _play(scorecard: Scorecard, rng: Random) -> None:
    match = Match(scorecard.event.rules, 2)
    play_out(match, [0.5, 0.5], rng)
    result = {"totals": [list(totals) for totals in match.game_totals]}
    scorekeeping.save_result(scorecard, result, Change(COMMAND, scorecard.version))
