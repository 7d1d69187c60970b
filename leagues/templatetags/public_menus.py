"""The public side's menus."""

from typing import Any

from django import template
from django.template.context import Context
from django.utils.translation import gettext as _

from leagues.models import Club, Event
from leagues.templatetags.kibitz import hall_pages
from leagues.web.menus import Link, menu

# In letters: just enough for "Standings", "Where do I sit?" and "Tables".
ROW = 35

register = template.Library()


@register.inclusion_tag("web/menu.html", takes_context=True)
def club_menu(context: Context, club: Club) -> dict[str, Any]:
    """It shares the masthead's one row with the club's name."""
    routes = {
        "public:club": _("Events"),
        "public:seasons": _("Seasons"),
        "public:ratings": _("Ratings"),
        "public:players": _("Players"),
        "public:records": _("Records"),
    }
    links = [Link(label, route, [club.slug]) for route, label in routes.items()]
    return menu(context, _("Club"), links, room=0)


@register.inclusion_tag("web/menu.html", takes_context=True)
def event_menu(context: Context, event: Event) -> dict[str, Any]:
    has, of_teams = hall_pages(event), bool(event.fixture)
    has_begun, has_tables = has["ladder"] or event.rounds.exists(), has["tables"] and not of_teams
    pages = (
        ("event", _("Standings") if has_begun else _("Overview"), True),
        ("seats", _("Where do I sit?"), has_tables and not event.published_as_over),
        ("bracket", _("Bracket"), has["bracket"]),
        ("fixtures", _("Fixtures"), of_teams),
        ("draw", _("Tables"), has_tables),
        ("grid", _("Grid"), has["grid"]),
        ("averages", _("Averages"), of_teams),
        ("ladder", _("Challenges"), has["ladder"]),
        ("keizer", _("Keizer scores"), has["keizer"]),
        ("cross_table", _("Cross table"), has["cross_table"] and not has["grid"]),
        ("lives", _("Lives"), has["lives"]),
        ("prizes", _("Prize order"), has["prizes"] or event.prizes.exists()),
        ("rules", _("Rules"), True),
    )
    where = [event.club.slug, event.slug]
    links = [Link(label, f"public:{name}", where) for name, label, suits in pages if suits]
    first = ["public:event", context.get("current_tab") or "", "public:seats"]
    return menu(context, _("Event"), links, first if has_begun else [*first, "public:rules"], ROW)
