"""Setting seasons up."""

from copy import copy

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext

from leagues.models import ALL_TIME, Club, Season
from leagues.seasons.pages.forms import SeasonForm, WeightsForm
from leagues.seasons.services.season_tables import gather, spans
from leagues.seasons.services.seasons import delete_season, save_season
from leagues.web.audiences import PAGE_SIZE
from leagues.web.staff_pages import StaffRequest, club_view
from leagues.web.submitting import posted, press, submit

TAB = {"current_tab": "history:seasons"}


@club_view()
def edit(request: StaffRequest, club: Club, season: str | None = None) -> HttpResponse:
    found = get_object_or_404(club.seasons, slug=season) if season else Season(club=club)
    form = SeasonForm(posted(request), copy(found))

    def save() -> str:
        save_season(found, request.user, changes=form.changes() if season else form.cleaned_data)
        must_choose = found.chosen_only and not found.weights.exists()
        route = "history:season_events" if must_choose else "history:season"
        return reverse(route, args=[club.slug, found.slug])

    if response := submit(request, [form], save):
        return response
    context = {"form": form, "slug": season, "may_delete": season not in (None, ALL_TIME)}
    return render(request, "seasons/staff/form.html", context | TAB)


@club_view()
def choose_events(request: StaffRequest, club: Club, season: str) -> HttpResponse:
    found = get_object_or_404(club.seasons, slug=season)
    page = Paginator(club.events.order_by("casual", "-date", "-id"), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    weights = dict(found.weights.values_list("event", "weight"))
    form = WeightsForm(request.POST or None, page, weights)

    def save() -> None:
        typed = {int(name): value for name, value in form.changes().items() if name in form.data}
        save_season(found, request.user, weight_changes=typed)

    then = reverse("history:season", args=[club.slug, found.slug])
    if form.is_bound and (response := submit(request, [form], save, then)):
        return response
    counting = {each.span.event.pk for each in gather(found, spans(club.events.all()))}
    rows = [(event, form[str(event.pk)], event.pk in counting) for event in page]
    context = {"season": found, "page": page, "rows": rows, "form": form}
    return render(request, "seasons/staff/events.html", context | TAB)


@club_view()
def delete(request: StaffRequest, club: Club, season: str) -> HttpResponse:
    found = get_object_or_404(club.seasons, slug=season)
    if request.method != "POST":
        return render(request, "seasons/staff/delete.html", {"season": found} | TAB)
    back, done = reverse("history:seasons", args=[club.slug]), gettext("The season was deleted.")
    return press(request, lambda: delete_season(found, request.user), back, done)
