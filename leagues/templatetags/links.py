"""Names as links, for the `event` or the `club` of the page."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import template
from django.template.context import Context
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from leagues.core.access import has_role
from leagues.core.audience import Audience
from leagues.core.naming import player_names
from leagues.models import EntryPlayer, Substitute
from leagues.standings.display.standings import StandingsTable, table_rows
from leagues.web.links import EntryLinks, PlayerLinks

register = template.Library()


def _of_the_page(context: Context) -> dict[Any, Any]:
    """Lasts through every included template, so that a page asks the database once."""
    kept: dict[Any, Any] = context.render_context.dicts[0]
    return kept


def _teams_are_closed(context: Context) -> bool:
    """A private league opens for its players, but its teams' pages only for staff."""
    event = context["event"]
    if event.public or not event.fixture:
        return False
    request = getattr(context, "request", None)
    return request is None or not has_role(request.user, event.club_id)


def _entry_links(context: Context) -> EntryLinks:
    event, kept = context["event"], _of_the_page(context)
    if (key := (EntryLinks, event.pk)) not in kept:
        kept[key] = EntryLinks(event, closed=_teams_are_closed(context))
    links: EntryLinks = kept[key]
    return links


@register.simple_tag(takes_context=True)
def entry_link(context: Context, entry: int | None, name: str) -> SafeString:
    """`{% entry_link row.entry row.name %}`"""
    return _entry_links(context)(entry, name)


@register.simple_tag(takes_context=True)
def standing_rows(
    context: Context, table: StandingsTable, rows: list[dict[str, Any]]
) -> SafeString:
    return table_rows(table, rows, _entry_links(context))


@register.simple_tag(takes_context=True)
def side_links(context: Context, seats: Iterable[Any]) -> SafeString:
    """Partners, each with an `entry` and a `name`, written like a fixed pair."""
    link = _entry_links(context)
    return format_html_join(" & ", "{}", ([link(seat.entry, seat.name)] for seat in seats))


@register.simple_tag
def side_text(seats: Iterable[Any]) -> str:
    """The same without links, for paper and the projector."""
    return " & ".join(seat.name for seat in seats)


@register.simple_tag(takes_context=True)
def entry_address(context: Context, entry: int | None) -> str | None:
    """For a link that is not plain text, as in a picture."""
    return _entry_links(context).address(entry)


@register.simple_tag(takes_context=True)
def team_link(context: Context, team: int, name: str) -> SafeString:
    return _entry_links(context).team(team, name)


@register.simple_tag(takes_context=True)
def player_link(context: Context, player: int | None, name: str, game: str = "") -> SafeString:
    """`{% player_link row.player row.name %}`, or with a game's key for that part of the record."""
    kept = _of_the_page(context)
    if PlayerLinks not in kept:
        audience = context.get("audience") or Audience(context["club"], public=True)
        kept[PlayerLinks] = PlayerLinks(audience)
    link: PlayerLinks = kept[PlayerLinks]
    return link(player, name, game)


@register.simple_tag(takes_context=True)
def player_links(
    context: Context, rows: Iterable[Mapping[str, Any]], game: str = "", between: str = " & "
) -> SafeString:
    """Several rows, each with a `player` and a `name`."""
    links = ([player_link(context, row["player"], row["name"], game)] for row in rows)
    return format_html_join(between, "{}", links)


@register.inclusion_tag("web/public/entry_players.html", takes_context=True)
def entry_players(context: Context, entry: int) -> dict[str, Any]:
    """The way on from an entry's page to the records of its players and their substitutes."""
    own = list(EntryPlayer.objects.filter(entry=entry).values_list("player", flat=True))
    stood_in = Substitute.objects.filter(seat__entry=entry).exclude(player__in=own).order_by("pk")
    others = list(dict.fromkeys(stood_in.values_list("player", flat=True)))
    names, event = player_names(own + others, public=True), context["event"]
    return {
        "club": event.club,
        "game": event.game,
        "players": [{"player": pk, "name": names[pk]} for pk in own],
        "substitutes": [{"player": pk, "name": names[pk]} for pk in others],
    }
