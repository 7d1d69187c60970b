"""A season's fixture card, and match cards."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

from leagues.core.names import alphabetical
from leagues.core.versions import consistent_read
from leagues.models import Event, Role, Team
from leagues.teams.display.fixtures import fixture_lines, match_days
from leagues.teams.services.divisions import divisions_of
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, event_view

MOST_GAME_COLUMNS = 7


@event_view(Role.SCORER)
@consistent_read()
def fixture_card(request: StaffRequest, event: Event) -> HttpResponse:
    """With `?season`, a page for each of the season's divisions."""
    if not event.fixture:
        raise Http404
    events = [event]
    if "season" in request.GET and hasattr(event, "division"):
        events = [each.event for each in divisions_of(event.division.season) if each.level]
    teams = Team.objects.select_related("venue")
    cards = [
        (
            each,
            match_days(fixture_lines(each.scorecards.all(), with_scores=False)),
            alphabetical(teams.filter(entries__event=each, entries__withdrawn_in=None)),
        )
        for each in events
    ]
    return render(request, "teams/paper/fixture_card.html", {"event": event, "cards": cards})


@event_view(Role.SCORER)
def match_cards(request: StaffRequest, event: Event) -> HttpResponse:
    """A blank one, or with `?round=` one for each of its fixtures that is still to play."""
    if not event.fixture:
        raise Http404
    number, rules = whole_number(request.GET.get("round")), event.rules
    lines = fixture_lines(event.scorecards.filter(round__number=number), with_scores=False)
    games = min(2 * rules.options["wins"] - 1, MOST_GAME_COLUMNS)
    context = {
        "event": event,
        "lines": [line for line in lines if line.is_open] if number else [None],
        "boards": [range(size) for size in event.fixture_rules.boards],
        "games": range(1, games + 1),
        "counts_down": rules.game.counts_down and rules.options["target"],
        "counts": event.fixture_rules.counts,
    }
    return render(request, "teams/paper/match_cards.html", context)
