"""Seasons as staff see and set them up."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext

from games.errors import Refusal
from leagues.core.audience import Audience
from leagues.core.wording import words
from leagues.models import Club
from leagues.models.history import ALL_TIME, Season
from leagues.seasons.display.seasons import season_context, season_download
from leagues.seasons.pages.forms import SeasonForm, WeightsForm
from leagues.seasons.services.season_tables import gather, spans
from leagues.seasons.services.seasons import delete_season, save_season
from leagues.web.figures import PAGE_SIZE, audience_context
from leagues.web.staff_pages import StaffRequest, club_view, show_refusal

TAB = {"current_tab": "history:seasons"}


@club_view()
def seasons(request: StaffRequest, club: Club) -> HttpResponse:
    context = audience_context(Audience(club, public=False)) | {"seasons": club.seasons.all()}
    return render(request, "seasons/staff/seasons.html", context)


@club_view()
def season(request: StaffRequest, club: Club, season: str) -> HttpResponse:
    found = get_object_or_404(club.seasons, slug=season)
    context = season_context(request, Audience(club, public=False), found)
    gathered = [each.span for each in gather(found, spans(club.events.all()))]
    context |= {
        "waiting": [span.event for span in gathered if not span.is_ready],
        "has_private": any(not event.public for event, _ in context["standings"].events),
        "failing": [found] if found.failures else [],
    }
    return render(request, "seasons/staff/season.html", context | TAB)


@club_view()
def season_file(request: StaffRequest, club: Club, season: str, format: str) -> HttpResponse:
    found = get_object_or_404(club.seasons, slug=season)
    return season_download(request, Audience(club, public=False), found, format)


@club_view()
def edit(request: StaffRequest, club: Club, season: str | None = None) -> HttpResponse:
    found = get_object_or_404(club.seasons, slug=season) if season else Season(club=club)
    form = SeasonForm(request.POST or None, found)
    if form.is_valid():
        try:
            save_season(found, request.user)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            must_choose = found.chosen_only and not found.weights.exists()
            route = "history:season_events" if must_choose else "history:season"
            return redirect(route, club.slug, found.slug)
    context = {"form": form, "slug": season, "may_delete": season not in (None, ALL_TIME)}
    return render(request, "seasons/staff/form.html", context | TAB)


@club_view()
def choose_events(request: StaffRequest, club: Club, season: str) -> HttpResponse:
    found = get_object_or_404(club.seasons, slug=season)
    page = Paginator(club.events.all(), PAGE_SIZE).get_page(request.GET.get("page"))
    weights = dict(found.weights.values_list("event", "weight"))
    form = WeightsForm(request.POST or None, page, weights)
    if form.is_valid():
        typed = {int(name): value for name, value in form.cleaned_data.items() if name in form.data}
        chosen = {
            event: weight for event, weight in (weights | typed).items() if weight is not None
        }
        save_season(found, request.user, chosen)
        return redirect("history:season", club.slug, found.slug)
    counting = {each.span.event.pk for each in gather(found, spans(club.events.all()))}
    rows = [(event, form[str(event.pk)], event.pk in counting) for event in page]
    context = {"season": found, "page": page, "rows": rows}
    return render(request, "seasons/staff/events.html", context | TAB)


@club_view()
def delete(request: StaffRequest, club: Club, season: str) -> HttpResponse:
    found = get_object_or_404(club.seasons, slug=season)
    if request.method != "POST":
        return render(request, "seasons/staff/delete.html", {"season": found} | TAB)
    try:
        delete_season(found, request.user)
    except Refusal as refusal:
        messages.error(request, words(refusal.message))
    else:
        messages.success(request, gettext("The season was deleted."))
    return redirect("history:seasons", club.slug)
