"""A club's players: adding, editing and merging them."""

from collections import defaultdict
from copy import copy
from itertools import combinations, product

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from games.errors import Refusal
from leagues.core.audience import Audience
from leagues.core.names import alphabetical
from leagues.core.naming import searched
from leagues.core.similar_names import similar_names
from leagues.models import Club, Player
from leagues.players.pages.forms import MergeForm, PlayerForm
from leagues.players.services import merging, players
from leagues.ratings.display.ratings import player_context
from leagues.web.audiences import PAGE_SIZE
from leagues.web.staff_pages import StaffRequest, club_view
from leagues.web.submitting import posted, press, show_refusal, submit

TAB = {"current_tab": "history:people"}
MOST_SUGGESTIONS = 30


@club_view()
def people(request: StaffRequest, club: Club) -> HttpResponse:
    added = Player(club=club)
    form = PlayerForm(posted(request))
    form.fields = {"name": form.fields["name"]}
    form.fields["name"].label = gettext("Name of the new player")

    def add() -> str:
        players.save_player(added, request.user, form.cleaned_data)
        messages.success(request, gettext("%(name)s was added.") % {"name": added})
        return page_of(added) if players.namesakes(added).exists() else request.path

    if response := submit(request, [form], add):
        return response
    query = request.GET.get("q", "")[:120]
    found = alphabetical(searched(club.players.all(), query))
    context = {
        "form": form,
        "query": query,
        "page": Paginator(found, PAGE_SIZE).get_page(request.GET.get("page")),
        "alike": _lookalikes(club)[:MOST_SUGGESTIONS],
    }
    return render(request, "players/list.html", context)


@club_view()
def player(request: StaffRequest, club: Club, player: int) -> HttpResponse:
    found = get_object_or_404(club.players, pk=player)
    form = PlayerForm(posted(request), instance=copy(found))

    def save() -> None:
        players.save_player(copy(found), request.user, form.changes())

    if response := submit(request, [form], save, request.path, gettext("The player was saved.")):
        return response
    context = player_context(Audience(club, public=False), found) | {
        "player": found,
        "form": form,
        "namesakes": [] if found.forgotten else players.namesakes(found),
        "has_events": players.events_of(found).exists(),
    }
    return render(request, "players/player.html", context | TAB)


@club_view()
def merge(request: StaffRequest, club: Club, player: int) -> HttpResponse:
    """Choosing the other record shows what will happen; only a POST does it."""
    kept = get_object_or_404(club.players, pk=player)
    form = MergeForm(request.POST if request.method == "POST" else request.GET or None, kept)

    def join() -> None:
        merging.merge_players(kept, form.cleaned_data["duplicate"], request.user)

    done = gettext("The two records are now one.")
    if response := submit(request, [form], join, page_of(kept), done):
        return response
    if form.is_valid():
        try:
            merging.check_merge(kept, form.cleaned_data["duplicate"])
        except Refusal as refusal:
            show_refusal(request, form, refusal)
    duplicate = form.cleaned_data["duplicate"] if form.is_valid() else None
    context = {"player": kept, "form": form, "duplicate": duplicate}
    if duplicate:
        context["events"] = players.events_of(duplicate).count()
    return render(request, "players/merge.html", context | TAB)


@club_view()
@require_POST
def delete(request: StaffRequest, club: Club, player: int) -> HttpResponse:
    found = get_object_or_404(club.players, pk=player)
    return press(
        request,
        lambda: players.delete_player(found, request.user),
        page_of(found),
        gettext("The player was deleted."),
        then=reverse("history:people", args=[club.slug]),
    )


def page_of(player: Player) -> str:
    return reverse("history:player", args=[player.club.slug, player.pk])


def _lookalikes(club: Club) -> list[tuple[Player, Player]]:
    """Pairs that may be one person. Staff who have told two apart in words are believed."""
    by_name = defaultdict(list)
    for each in club.players.filter(forgotten=False).order_by("pk"):
        if not each.distinction or each.distinction.isdigit():
            by_name[each.name_key].append(each)
    pairs = [pair for same in by_name.values() for pair in combinations(same[:5], 2)]
    for name, others in similar_names(by_name).items():
        for other in others:
            pairs += product(by_name[other][:1], by_name[name][:1])
    return pairs
