"""The staff's menus."""

from typing import Any

from django import template
from django.template.context import Context
from django.utils.translation import gettext as _

from leagues.models import Event, LeagueSeason
from leagues.web.menus import Link, menu
from leagues.web.staff_pages import StaffRequest

register = template.Library()


@register.inclusion_tag("web/menu.html", takes_context=True)
def club_menu(context: Context) -> dict[str, Any]:
    request: StaffRequest = context["request"]
    club, slug = request.club, [request.club.slug]
    has_events = club.events.exists()
    links = [
        Link(_("Events"), "staff:club", slug),
        Link(_("Leagues"), "teams:leagues", slug, club.leagues.exists()),
    ]
    if request.may_direct:
        links += [
            Link(_("Players"), "history:people", slug),
            Link(_("Seasons"), "history:seasons", slug, has_events),
            Link(_("Ratings"), "history:ratings", slug, has_events),
        ]
    links.append(Link(_("Public page"), "public:club", slug, has_events))
    if request.may_direct:
        links += [
            Link(_("House rules"), "rules:house_rules", slug, False),
            Link(_("Import and export"), "sheets:index", slug, False),
            Link(_("Address for phones"), "staff:address", slug, False),
        ]
    if request.may_own:
        links += [
            Link(_("Look"), "staff:look", slug, False),
            Link(_("Staff"), "accounts:staff", slug, False),
            Link(_("Club settings"), "admin:leagues_club_change", [club.pk], False),
        ]
    links.append(Link(_("Back office"), "admin:app_list", ["leagues"], False))
    return menu(context, _("Club"), links)


@register.inclusion_tag("web/menu.html", takes_context=True)
def event_menu(context: Context, event: Event) -> dict[str, Any]:
    may_direct, pk = context["request"].may_direct, [event.pk]
    formats = [stage.kind for stage in event.stages.all()]
    has_draw, has_begun = any(each.has_draw for each in formats), event.rounds.exists()
    links = [Link(_("Fixtures"), "teams:fixtures", pk)] if event.fixture else []
    links.append(Link(_("Desk"), "desk:event", pk))
    if any(each.takes_challenges for each in formats):
        links.append(Link(_("Challenges"), "director:ladder", pk, not event.published_as_over))
    if may_direct:
        links.append(Link(_("Entries"), "director:entries", pk))
        if event.sign_up != Event.SigningUp.OFF or event.sign_ups.exists():
            links.append(Link(_("Sign-ups"), "sign_up:list", pk, not event.published_as_over))
        links.append(Link(_("Rounds"), "director:rounds", pk, has_draw))
    links += [
        Link(_("Standings"), "staff:standings", pk, has_begun),
        Link(_("Print"), "paper:index", pk),
    ]
    if may_direct:
        if event.fee or event.rebuy_fee or event.prizes.exists():
            links.append(Link(_("Takings"), "takings:summary", pk))
        links.append(Link(_("Settings"), "director:settings", pk))
    links.append(Link(_("Public page"), "public:event", [event.club.slug, event.slug]))

    first = ["teams:fixtures" if event.fixture else "desk:event", "director:ladder"]
    if not has_begun:
        first += ["director:entries", "sign_up:list", "director:rounds"]
    elif event.published_as_over:
        first += ["staff:standings", "takings:summary", "paper:index"]
    else:
        first += ["staff:standings", "director:rounds"]
    return menu(context, _("Event"), links, first)


@register.inclusion_tag("web/menu.html", takes_context=True)
def season_menu(context: Context, season: LeagueSeason) -> dict[str, Any]:
    request: StaffRequest = context["request"]
    where = [request.club.slug, season.league.slug, season.number]
    links = [Link(_("Overview"), "teams:season", where)]
    if request.may_direct:
        links.append(Link(_("Captains’ links"), "teams:captains", where))
        links.append(Link(_("Settings"), "teams:settings", where))
    links.append(Link(_("Public page"), "public:league", where))
    return menu(context, _("Season"), links)
