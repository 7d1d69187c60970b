"""A club's players: adding, editing, merging and forgetting them."""

from collections import defaultdict
from itertools import combinations, product

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from games.errors import Refusal
from leagues.core.audience import Audience
from leagues.core.names import search_key
from leagues.core.similar_names import similar_names
from leagues.core.wording import words
from leagues.models import Club, Player
from leagues.players.pages.forms import MergeForm, NewPlayerForm, PlayerForm
from leagues.players.services import forgetting, merging, players
from leagues.ratings.display.ratings import (
    player_context,
)
from leagues.web.figures import PAGE_SIZE
from leagues.web.staff_pages import StaffRequest, club_view, show_refusal

TAB = {"current_tab": "history:people"}
MOST_SUGGESTIONS = 30


@club_view()
def people(request: StaffRequest, club: Club) -> HttpResponse:
    form = NewPlayerForm(request.POST or None)
    if form.is_valid():
        try:
            added = players.add_player(club, form.cleaned_data["name"], request.user)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, gettext("%(name)s was added.") % {"name": added})
            if players.namesakes(added).exists():
                return redirect("history:player", club.slug, added.pk)
            return redirect("history:people", club.slug)
    query = request.GET.get("q", "")[:120]
    found = club.players.all()
    for word in search_key(query).split():
        found = found.filter(search_key__contains=word)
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
    form = PlayerForm(request.POST or None, club.players.get(pk=player))
    if form.is_valid():
        try:
            players.save_player(form.instance, request.user)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, gettext("The player was saved."))
            return redirect("history:player", club.slug, player)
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
    form = MergeForm(request.POST or request.GET or None, kept)
    duplicate = form.cleaned_data["duplicate"] if form.is_valid() else None
    if duplicate and request.method == "POST":
        try:
            merging.merge_players(kept, duplicate, request.user)
        except Refusal as refusal:
            show_refusal(form, refusal)
            duplicate = None
        else:
            messages.success(request, gettext("The two records are now one."))
            return redirect("history:player", club.slug, kept.pk)
    context = {"player": kept, "form": form, "duplicate": duplicate}
    if duplicate:
        context["events"] = players.events_of(duplicate).count()
    return render(request, "players/merge.html", context | TAB)


@club_view()
def forget(request: StaffRequest, club: Club, player: int) -> HttpResponse:
    found = get_object_or_404(club.players, pk=player)
    if request.method == "POST":
        forgetting.forget_player(found, request.user)
        messages.success(request, gettext("The name is erased, and every result stands."))
    if found.forgotten:
        return redirect("history:player", club.slug, player)
    context = {"player": found, "mentions": forgetting.mentions(found)}
    return render(request, "players/forget.html", context | TAB)


@club_view()
@require_POST
def delete(request: StaffRequest, club: Club, player: int) -> HttpResponse:
    try:
        players.delete_player(get_object_or_404(club.players, pk=player), request.user)
    except Refusal as refusal:
        messages.error(request, words(refusal.message))
        return redirect("history:player", club.slug, player)
    messages.success(request, gettext("The player was deleted."))
    return redirect("history:people", club.slug)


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
