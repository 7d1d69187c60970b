"""Made-up club histories, and their figures without ids."""

from games.registry import GAMES
from leagues.models.history import ALL_TIME
from leagues.services import events
from leagues.services.history.reading import Reader
from tests.factories import hand_in, make_event, make_table

NAMES = ["Ann", "Bea", "Cy", "Dee"]


def evening(club, slug, matches, names=NAMES, finish=True, **details):
    """Free play in which everyone sits at every table; `matches` are their totals."""
    event = make_event(club, names=names[: len(matches[0])], slug=slug, **details)
    for totals in matches:
        hand_in(make_table(event), totals=totals)
    return events.finish_event(event, None) if finish else event


def ratings(club, public=False):
    return Reader(club, public=public).ratings(GAMES["points"])


def season_rows(season, public=False, category=""):
    rows = Reader(season.club, public=public).season(season, category).rows
    return [(row["rank"], row["name"], row["total"]) for row in rows]


def figures(club, public=False):
    rated = [
        (row["name"], row["rating"], row["deviation"], row["matches"])
        for row in ratings(club, public).rows
    ]
    return rated, season_rows(club.seasons.get(slug=ALL_TIME), public)
