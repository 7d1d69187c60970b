"""Made-up club histories, and their figures without ids."""

from games.registry import GAMES
from leagues.core.actors import COMMAND
from leagues.core.audience import Audience
from leagues.events.services import events
from leagues.models.history import ALL_TIME
from leagues.ratings.display.published import game_ratings
from leagues.seasons.display.published import season_standings
from tests.factories import hand_in, make_event, make_table

NAMES = ["Ann", "Bea", "Cy", "Dee"]


def evening(club, slug, matches, names=NAMES, finish=True, **details):
    """Free play in which everyone sits at every table; `matches` are their totals."""
    event = make_event(club, names=names[: len(matches[0])], slug=slug, **details)
    for totals in matches:
        hand_in(make_table(event), totals=totals)
    return events.finish_event(event, COMMAND) if finish else event


def ratings(club, public=False):
    return game_ratings(Audience(club, public=public), GAMES["points"])


def season_rows(season, public=False, category=""):
    rows = season_standings(Audience(season.club, public=public), season, category).rows
    return [(row["rank"], row["name"], row["total"]) for row in rows]


def figures(club, public=False):
    rated = [
        (row["name"], row["rating"], row["deviation"], row["matches"])
        for row in ratings(club, public).rows
    ]
    return rated, season_rows(club.seasons.get(slug=ALL_TIME), public)
