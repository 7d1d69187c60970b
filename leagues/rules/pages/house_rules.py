"""The club's list of house rules, and the page that edits one set."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from games.match_rules import describe_length
from games.registry import GAMES
from games.rules import Rules, resolve_rules
from leagues.models import Club, HouseRules
from leagues.rules.pages.forms import HouseRulesForm
from leagues.rules.services.house_rules import delete_house_rules, save_house_rules
from leagues.web.staff_pages import StaffRequest, club_view
from leagues.web.submitting import submit


@club_view()
def index(request: StaffRequest, club: Club) -> HttpResponse:
    saved = [(row, describe_length(row.rules)) for row in club.house_rules.all()]
    return render(request, "rules/index.html", {"saved": saved})


@club_view()
def create(request: StaffRequest, club: Club, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    return _edit(request, HouseRules(club=club), resolve_rules(game))


@club_view()
def edit(request: StaffRequest, club: Club, house_rules: int) -> HttpResponse:
    row = get_object_or_404(club.house_rules, pk=house_rules)
    if "delete" in request.POST:
        delete_house_rules(row, request.user)
        messages.success(request, gettext("“%(name)s” is deleted.") % {"name": row.name})
        return redirect("rules:house_rules", club.slug)
    return _edit(request, row, row.rules)


def _edit(request: StaffRequest, row: HouseRules, rules: Rules) -> HttpResponse:
    form = HouseRulesForm(request, rules, name=row.name)

    def save() -> None:
        row.name = form.changes().get("name", row.name)
        save_house_rules(row, form.rules(), request.user)
        messages.success(request, gettext("“%(name)s” is saved.") % {"name": row.name})

    saved = submit(request, [form], save, reverse("rules:house_rules", args=[request.club.slug]))
    context = {"form": form, "row": row, "current_tab": "rules:house_rules"}
    return saved or render(request, "rules/house_rules.html", context)
