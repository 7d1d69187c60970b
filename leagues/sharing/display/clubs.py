"""Previews of a club and of what outlasts its events: seasons, leagues, ratings and careers."""

from dataclasses import replace

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext

from games.registry import GAMES
from leagues.core.audience import Audience, Row
from leagues.core.numbers import Figures, short_number
from leagues.core.wording import words
from leagues.models import Club, Scorecard
from leagues.ratings.display.published import careers_of, game_ratings, rated_games
from leagues.ratings.display.ratings import known_game
from leagues.seasons.display.published import season_standings, visible_seasons
from leagues.seasons.display.seasons import total_figures
from leagues.sharing.display.events import event_preview, level_at_the_top
from leagues.sharing.display.preview import Line, Preview, dotted
from leagues.standings.display.leaders import leaders, top_rows
from leagues.standings.services.standings import published_standings
from leagues.teams.display.team import campaigns
from leagues.teams.services.divisions import divisions_of

MOST_LINES = 4


def club_preview(club: Club) -> Preview:
    """Of today's event, or else of the latest with a result, or else of the next."""
    events, today = club.events.filter(public=True, casual=False), timezone.localdate()
    played = events.filter(date__lte=today, scorecards__state=Scorecard.State.FINISHED)
    event = (
        events.filter(date=today, fixture__isnull=True).order_by("published_as_over", "-id").first()
        or played.first()
        or events.filter(date__gt=today).last()
    )
    if event is None:
        return Preview(club.name, gettext("Standings, seasons and ratings"))
    return event_preview(event)


def season_preview(audience: Audience, slug: str, category: str = "", game: str = "") -> Preview:
    season = get_object_or_404(visible_seasons(audience), slug=slug)
    standings = season_standings(audience, season, category, game if game in GAMES else "")
    if not (rows := [row for row in standings.rows if row["rank"]]):
        return Preview(str(season), gettext("Season table"), gettext("No results yet"))
    of_game = standings.game and words(GAMES[standings.game].name)
    is_over = season.ends and season.ends < timezone.localdate() and not standings.under_way
    return Preview(
        str(season),
        dotted([gettext("Season table"), of_game, standings.category]),
        gettext("Final standings") if is_over else gettext("In the lead"),
        _top(rows, "total", total_figures(standings)),
        gettext("Points"),
    )


def ratings_preview(audience: Audience, key: str) -> Preview:
    if not (game := known_game(key) if key else next(iter(rated_games(audience)), None)):
        return Preview(gettext("Ratings"), "", gettext("No results yet"))
    ratings = game_ratings(audience, game)
    title = dotted([gettext("Ratings"), words(game.name)])
    if not ratings.rows:
        return Preview(title, "", gettext("No results yet"))
    counts = {"players": len(ratings.rows), "matches": ratings.matches}
    subtitle = gettext("Players: %(players)s · Matches: %(matches)s") % counts
    if not ratings.tells_apart:
        return Preview(title, subtitle, "", (Line(gettext("Too close to rank so far")),))
    lines = _top(ratings.rows, "rating", Figures((row["rating"] for row in ratings.rows), places=0))
    return Preview(title, subtitle, gettext("In the lead"), lines, gettext("Rating"))


def _top(rows: list[Row], figure: str, written: Figures) -> tuple[Line, ...]:
    return tuple(
        Line(row["name"], row["rank"], written(row[figure]), row["rank"] == 1)
        for row in top_rows(rows)
    ) or level_at_the_top(sum(row["rank"] == 1 for row in rows))


def player_preview(audience: Audience, player: int) -> Preview:
    found = get_object_or_404(audience.players(), pk=player)
    name, careers = audience.name(player), careers_of(audience, found)
    if not careers:
        return Preview(name, "", gettext("No results yet"))
    won = gettext("%(wins)s of %(matches)s won")
    totals = {part: sum(career[part] for career in careers) for part in ("wins", "matches")}
    lines = (
        Line(
            dotted([words(career["game"].name), won % career]),
            None,
            short_number(career["rating"], 0),
        )
        for career in careers[:MOST_LINES]
    )
    subtitle = gettext("In all, %(wins)s of %(matches)s won") % totals if len(careers) > 1 else ""
    return Preview(name, subtitle, gettext("Matches"), tuple(lines), gettext("Rating"))


def league_preview(club: Club, slug: str, number: int | None) -> Preview:
    """With several divisions, who leads each."""
    league = get_object_or_404(club.leagues, slug=slug)
    seasons = league.seasons.filter(divisions__event__public=True)
    if not (season := (seasons if number is None else seasons.filter(number=number)).last()):
        raise Http404
    shown = [each for each in divisions_of(season) if each.event.public]
    events = [each.event for each in shown if each.level] or [shown[0].event]
    lines = []
    for event in events[:MOST_LINES] if len(events) > 1 else ():
        if names := [row["name"] for row in leaders(published_standings(event, public=True), 1)]:
            lines.append(Line(f"{event.name}: {', '.join(names)}"))
    game = words(events[0].rules.game.name)
    if not lines:
        own = event_preview(events[0])
        return replace(own, title=season.title, subtitle=dotted([events[0].name, game]))
    is_over = all(event.published_as_over for event in events)
    heading = gettext("Champions") if is_over else gettext("In the lead")
    return Preview(season.title, game, heading, tuple(lines))


def team_preview(club: Club, team: int) -> Preview:
    found = get_object_or_404(club.teams, pk=team)
    entered = club.events.filter(public=True, entries__team=found)
    if not (latest := list(entered.values_list("pk", flat=True)[:MOST_LINES])):
        raise Http404
    place = gettext("place %(rank)s of %(field)s")
    lines = (
        Line(
            dotted([hasattr(each.event, "division") and each.event.division.season, each.event]),
            figure=place % {"rank": each.row["rank"], "field": each.field},
        )
        for each in campaigns(found, club.events.filter(pk__in=latest))
        if each.row.get("played") and not each.row["withdrawn"]
    )
    return Preview(found.name, str(found.venue or ""), gettext("Standings"), tuple(lines))
