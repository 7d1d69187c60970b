from games.rules import resolve_rules
from leagues.core.actors import COMMAND
from leagues.core.audience import Audience
from leagues.players.services.players import add_player
from leagues.quick_play.services.club_games import start_game
from leagues.seasons.display.published import season_standings
from tests.factories import hand_in


def members(club, *names):
    return [club.players.filter(name=n).first() or add_player(club, n, COMMAND) for n in names]


def start(club, *sides, game="points", actor=COMMAND, **options):
    """A side is a name, or several with spaces between."""
    ids = [[player.pk for player in members(club, *side.split())] for side in sides]
    return start_game(club, resolve_rules(game, None, options), ids, actor)


def play(club, totals, **more):
    """`totals` are by side."""
    return hand_in(start(club, *totals, **more), totals=list(totals.values())).scorecard


def table(club, slug="all-time", public=False, **choice):
    return season_standings(Audience(club, public=public), club.seasons.get(slug=slug), **choice)


def tallies(club, **more):
    return {row["name"]: (row["played"], row["won"]) for row in table(club, **more).rows}
