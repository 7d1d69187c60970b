"""An event's first page: an announcement before play, then its standings, then its podium."""

from dataclasses import replace
from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse

from games.decks import MARKS
from leagues.models import Event
from leagues.rules.display import rules_in_brief, usual_pattern
from leagues.standings.display.lead import lead_figure
from leagues.standings.display.leaders import entered, is_ranked, leaders, still_in
from leagues.standings.display.live import live_tables
from leagues.standings.display.standings import stage_tabs, standings_table
from leagues.standings.services.standings import PublishedStandings, published_standings
from leagues.web.public_pages import event_page, render_event


@event_page
def standings(request: HttpRequest, event: Event, stage: int | None = None) -> HttpResponse:
    published = published_standings(event, public=True, stage=stage)
    stages = list(event.stages.all())
    has_rounds = stages[0].kind.has_draw or len(published.rounds) > 1
    are_challenges = stages[0].kind.takes_challenges and not has_rounds
    context: dict[str, Any] = {
        "published": published,
        "are_challenges": are_challenges,
        "stages": stage_tabs(stages),
        "stage": stage,
        "is_cup": bool(event.fixture) and all(each.kind.has_bracket for each in stages),
        "current_tab": "public:event",
    }
    live = published.live
    if is_ranked(published):
        table = context["standings"] = standings_table(published).paged(request.GET.get("page"))
        if table.page and table.page.has_other_pages():
            shown = table.entries
            live = [each for each in live if not shown.isdisjoint(each["entries"])]
        context["links_bracket"] = not event.fixture and bool(still_in(published))
        if published.over and not stage:
            context |= _ending(event, published)
    else:
        context |= {"entered": entered(published), "in_brief": rules_in_brief(event, stages)}
    playing = replace(published, live=live)
    context["live"] = live_tables(
        playing, event, are_challenges=are_challenges, has_rounds=has_rounds
    )
    return render_event(request, event, "standings/public.html", **context)


def _ending(event: Event, published: PublishedStandings) -> dict[str, Any]:
    top = groupby(leaders(published), key=lambda row: row["rank"])
    pattern = usual_pattern(event)
    suits = list(MARKS[pattern])
    return {
        "pattern": pattern,
        "podium": [(rank, suits[rank - 1], list(rows)) for rank, rows in top],
        # The chart is worked out from the facts, which may be ahead of a stale table.
        "figure": None if published.stale else lead_figure(event, published),
    }
