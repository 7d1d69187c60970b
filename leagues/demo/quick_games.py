"""Made-up quick games of today, and a season that ranks them match by match."""

from datetime import timedelta
from random import Random

from django.db import transaction

from games.rules import resolve_rules
from leagues.core.actors import COMMAND
from leagues.models import Club, Season
from leagues.quick_play.services.club_games import start_game
from leagues.scorecards.services import scorekeeping
from leagues.scorecards.services.editing import Change
from leagues.seasons.services.seasons import save_season
from scoring.made_up import play_out
from scoring.match import Match

REGULARS = 6
# The game, the sides, the players on each, and how many matches.
SITTINGS = (("snerts", 4, 1, 6), ("briscola", 2, 2, 4))


@transaction.atomic
def hold_quick_games(club: Club, rng: Random) -> None:
    members = club.players.filter(active=True, hidden=False).order_by("pk")
    skills = {pk: rng.random() for pk in members.values_list("pk", flat=True)[:REGULARS]}
    for game, side_count, size, matches in SITTINGS:
        rules = resolve_rules(game)
        for _ in range(matches):
            seated = rng.sample(sorted(skills), side_count * size)
            sides = [seated[first::side_count] for first in range(side_count)]
            scorecard, match = start_game(club, rules, sides, COMMAND), Match(rules, side_count)
            play_out(match, [sum(map(skills.__getitem__, side)) for side in sides], rng)
            result = {"totals": [list(totals) for totals in match.game_totals]}
            scorekeeping.save_result(scorecard, result, Change(COMMAND, scorecard.version))
    today = scorecard.event.date
    season = Season(
        club=club,
        name="Kitchen table",
        slug="kitchen-table",
        basis=Season.Basis.GAMES,
        games=[game for game, *_ in SITTINGS],
        starts=today - timedelta(weeks=4),
        under_way=True,
    )
    save_season(season, COMMAND)
