"""The desk's score sheet, for a player's own match."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from leagues.models import Player, Scorecard
from leagues.models.backstage import on_show
from leagues.personal.pages.guard import PlayerRequest, as_player
from leagues.scorecards.pages.by_link import too_fast
from leagues.scorecards.pages.keeper import Keeper
from leagues.scorecards.pages.scoring import sheet_page
from leagues.scorecards.services.reports import NO_REPORTING, rights_of, seats_of
from leagues.scorecards.services.table_links import is_over_limit
from leagues.web.private_pages import View, unlisted


def own_match(page: View) -> View:
    def as_keeper(
        request: PlayerRequest, player: Player, scorecard: Scorecard, **rest: Any
    ) -> HttpResponse:
        if not seats_of(player).filter(scorecard=scorecard).exists():
            raise Http404
        keeper = Keeper(request, scorecard, player, "personal", scorecard.pk)
        if request.method == "POST":  # The services say why not, and what was typed stays.
            return too_fast(request) if is_over_limit(scorecard) else page(keeper, **rest)
        obstacle, event = rights_of(player, scorecard).obstacle, scorecard.event
        if obstacle == NO_REPORTING and scorecard.round_id:
            return redirect("public:scorecard", event.club.slug, event.slug, scorecard.pk)
        if obstacle and page is not sheet_page:
            return redirect(keeper.url("sheet"))
        return page(keeper, **rest)

    @unlisted
    def view(request: PlayerRequest, scorecard: int, **rest: Any) -> HttpResponse:
        scorecards = Scorecard.objects.filter(on_show("event__club")).select_related("event__club")
        found = get_object_or_404(scorecards, pk=scorecard)
        return as_player(request, found.event.club, as_keeper, rest | {"scorecard": found})

    return view
