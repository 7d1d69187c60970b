"""Quick play with a club's names, for staff and for members with a personal link."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.errors import Refusal
from games.registry import GAMES
from leagues.core.actors import Actor, player_of
from leagues.core.naming import wording_for
from leagues.models import ALL_TIME, UNFINISHED, Club, Player, Role, Scorecard
from leagues.personal.pages.guard import player_view
from leagues.players.services.players import add_player
from leagues.players.services.roster import Roster
from leagues.quick_play.display import game_lines, games_to_offer
from leagues.quick_play.pages.forms import MembersForm
from leagues.quick_play.services import visibility
from leagues.quick_play.services.club_games import play_again, quick_games, start_game
from leagues.scorecards.services.calling_off import call_off
from leagues.scorecards.services.editing import Change
from leagues.scorecards.services.reports import seats_of
from leagues.web.public_pages import club_page
from leagues.web.staff_pages import StaffRequest, View, club_view
from leagues.web.submitting import posted, press

GAMES_PER_PAGE = 20
PAGES = ("quick_play", "quick_game", "quick_again", "quick_drop")


@dataclass(frozen=True)
class Starter:
    """Who starts games, and where their pages are."""

    request: HttpRequest
    club: Club
    actor: Actor

    @property
    def member(self) -> Player | None:
        return player_of(self.actor)

    @property
    def routes(self) -> dict[str, str]:
        own, sheets = ("personal", "personal") if self.member else ("staff", "desk")
        routes = {name: f"{own}:{name}" for name in PAGES}
        return routes | {"sheet": f"{sheets}:sheet"}

    def own(self, scorecard: int) -> Scorecard:
        """Also one that is void, as after a second tap on “Delete”."""
        found = get_object_or_404(
            Scorecard, pk=scorecard, event__club=self.club, event__casual=True
        )
        if self.member and not seats_of(self.member).filter(scorecard=found).exists():
            raise Http404
        return found

    @property
    def games(self) -> QuerySet[Scorecard]:
        games = quick_games(self.club)
        return (
            games.filter(pk__in=seats_of(self.member).values("scorecard")) if self.member else games
        )

    def render(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        base = "personal/base.html" if self.member else "web/staff/base.html"
        context |= {"base": base, "club": self.club, "routes": self.routes, "member": self.member}
        return render(self.request, template, context, status=status)

    def words(self, refusal: Refusal) -> str:
        return wording_for(refusal.message, self.club.pk, public=bool(self.member))(refusal.message)


def overview(starter: Starter) -> HttpResponse:
    club, is_member = starter.club, bool(starter.member)
    playing = starter.games.filter(state__in=UNFINISHED).values_list("pk", flat=True)
    is_public = visibility.is_public(club)
    return starter.render(
        "quick_play/club/overview.html",
        games=games_to_offer(club),
        playing=game_lines(club, list(playing[:GAMES_PER_PAGE]), public=is_member),
        is_public=is_public,
        all_time=club.seasons.filter(slug=ALL_TIME).first(),
        **_results(starter.request, club, starter.games, public=is_member),
    )


def _results(
    request: HttpRequest, club: Club, games: QuerySet[Scorecard], *, public: bool
) -> dict[str, Any]:
    finished = games.filter(state=Scorecard.State.FINISHED).values_list("pk", flat=True)
    page = Paginator(finished, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    return {"page": page, "results": game_lines(club, list(page), public=public)}


def new_game(starter: Starter, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    request, club = starter.request, starter.club
    may_add, newcomer = (
        getattr(request, "may_direct", False),
        request.POST.get("newcomer", "").strip(),
    )
    form = MembersForm(club, GAMES[game], starter.member, posted(request))
    try:
        # Whichever button was pressed, a name that was typed must not be left out of the game.
        if may_add and (newcomer or "add" in request.POST):
            form = form.with_ticked(_find_or_add(starter, newcomer))
        elif form.is_valid():
            scorecard = start_game(club, form.chosen_rules, form.sides(), starter.actor)
            return redirect(starter.routes["sheet"], scorecard.pk)
    except Refusal as refusal:
        form.is_valid()
        form.add_error(None, starter.words(refusal))
    status = 400 if form.errors else 200
    return starter.render("quick_play/club/new_game.html", status, form=form, may_add=may_add)


def _find_or_add(starter: Starter, name: str) -> Player:
    known = Roster(starter.club).candidates(name)
    return known[0] if known else add_player(starter.club, name, starter.actor)


def again(starter: Starter, scorecard: int) -> HttpResponse:
    found = starter.own(scorecard)
    if starter.request.method == "POST":
        try:
            return redirect(starter.routes["sheet"], play_again(found, starter.actor).pk)
        except Refusal as refusal:
            messages.error(starter.request, starter.words(refusal))
    return redirect(starter.routes["sheet"], found.pk)


def drop(starter: Starter, scorecard: int) -> HttpResponse:
    found = starter.own(scorecard)
    if starter.request.method == "POST" and found.round_id:
        try:
            call_off(found, Change(starter.actor, found.version))
        except Refusal as refusal:
            messages.error(starter.request, starter.words(refusal))
    return redirect(starter.routes["quick_play"], starter.club.slug)


def for_staff(page: View) -> View:
    return club_view(Role.SCORER)(
        lambda request, club, **rest: page(Starter(request, club, request.user), **rest)
    )


def for_members(page: View) -> View:
    return player_view(
        lambda request, player, **rest: page(Starter(request, request.club, player), **rest)
    )


@club_view()
@require_POST
def publish(request: StaffRequest, club: Club) -> HttpResponse:
    public, back = "public" in request.POST, reverse("staff:quick_play", args=[club.slug])
    return press(
        request, lambda: visibility.set_public(club, public, request.user), back, _("Saved.")
    )


@club_page
def public_results(request: HttpRequest, club: Club) -> HttpResponse:
    games = quick_games(club).filter(event__public=True)
    context = {"club": club, "all_time": club.seasons.filter(slug=ALL_TIME, public=True).first()}
    return render(
        request,
        "quick_play/club/public.html",
        context | _results(request, club, games, public=True),
    )
