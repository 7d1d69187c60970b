"""The desk: a round's tables, the way to each of them, and the round's own controls."""

from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.messages import from_json
from leagues.core.names import clean_name, sort_key
from leagues.core.naming import entry_names, event_wording, side_names
from leagues.core.records import is_over
from leagues.core.versions import consistent_read
from leagues.core.wording import words
from leagues.decks import services as decks
from leagues.models import UNFINISHED, Event, Role, Round, Scorecard, SitOut
from leagues.rounds.display.draws import current_round
from leagues.rounds.display.next_step import expects_absences
from leagues.rounds.services import challenges, clock
from leagues.scorecards.pages import finding
from leagues.scorecards.pages.keeper import draft_scope
from leagues.scorecards.pages.scoring import desk_url
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, event_button, event_view
from leagues.web.submitting import press

State = Scorecard.State
TABLES_PER_PAGE = 60
ROUNDS_EITHER_SIDE = 4
LONGEST_SEARCH = 120


@event_view(Role.SCORER)
def desk(request: StaffRequest, event: Event) -> HttpResponse:
    with consistent_read():
        every_round = event.rounds.select_related("stage").defer("plan", "stage__lineup")
        latest = every_round.last()
        asked = every_round.filter(number=whole_number(request.GET.get("round"))).first()
        # A team's season is drawn ahead, so its last round is seldom the one in play.
        round_ = asked or (current_round(event) if event.fixture else latest)
        stage = latest.stage if latest else event.stages.first()
        # Once a stage is closed, the desk offers the draw of the next.
        kind = stage.kind if stage and not stage.closed else None
        is_ladder = kind is not None and kind.takes_challenges
        context: dict[str, Any] = {
            "event": event,
            "round": round_,
            "is_free_play": kind is not None and not kind.has_draw,
            "is_ladder": is_ladder,
            "overdue": challenges.count_overdue(event, stage) if stage and is_ladder else 0,
            "expects_absences": kind is not None and expects_absences(event, kind),
            "is_over": is_over(event),
            "has_queue": stage is not None and stage.tickets > 1,
            "next_round": latest.number + 1 if latest else 1,
            "void_count": event.scorecards.filter(state=State.VOID).count(),
            "scope": draft_scope(event, request.user),
        }
        if round_ is None or latest is None:
            context["entries"] = event.entries.count()
            return render(request, "scorecards/desk/desk.html", context)
        wanted = clean_name(request.GET.get("q", ""))[:LONGEST_SEARCH]
        scorecards = (
            finding.search(event, round_, wanted) if wanted else round_.scorecards.matches()
        )
        page = Paginator(finding.by_urgency(scorecards), TABLES_PER_PAGE).get_page(
            request.GET.get("page")
        )
        if wanted and page.paginator.count == 1:
            return _jump(page[0])
        context |= {"wanted": wanted, "page": page, "tiles": finding.tiles(event, list(page))}
        return render(request, "scorecards/desk/desk.html", context | _about(event, round_, latest))


def _jump(scorecard: Scorecard) -> HttpResponse:
    """An untouched table is most likely a slip to type in."""
    is_open = scorecard.state in (State.PLAYING, State.WAITING) and not scorecard.is_fixture
    if is_open and not scorecard.deals.exists():
        return redirect("desk:result", scorecard.pk, "totals")
    return redirect("desk:sheet", scorecard.pk)


def _about(event: Event, round_: Round, latest: Round) -> dict[str, Any]:
    unfinished = event.scorecards.matches().filter(state__in=UNFINISHED).order_by("round__number")
    out = dict(unfinished.values_list("round__number").annotate(Count("pk")))
    # In a season that is drawn ahead, only earlier rounds can be behind.
    behind = {n: count for n, count in out.items() if n < round_.number or not event.fixture}
    near = range(round_.number - ROUNDS_EITHER_SIDE, round_.number + ROUNDS_EITHER_SIDE + 1)
    numbers = {1, latest.number, *behind} | {n for n in near if 1 <= n <= latest.number}
    sit_outs = list(round_.sit_outs.all())
    naming = event_wording(event) if sit_outs or round_.warnings else words
    left = round_.clock_ends_at - timezone.now() if round_.clock_ends_at else None
    return {
        "rounds": [(number, behind.get(number, 0)) for number in sorted(numbers)],
        "had_absences": not round_.by_hand and any(e.kind == SitOut.Kind.ABSENT for e in sit_outs),
        "still_out": out.get(round_.number, 0),
        "any_out": bool(out),
        "is_latest": round_ == latest and not event.fixture,
        "table_count": round_.scorecards.matches().count(),
        "sit_outs": [(str(each), naming.names["entry"].get(each.entry_id)) for each in sit_outs],
        "warnings": [naming(warning) for warning in from_json(round_.warnings)],
        "seconds_left": None if left is None else max(int(left.total_seconds()), 0),
        "has_decks": bool(decks.suitable_decks(event)),
    }


@event_view(Role.SCORER)
def void_scorecards(request: StaffRequest, event: Event) -> HttpResponse:
    """They belong to no round, so the desk's tables do not lead to them."""
    void = event.scorecards.filter(state=State.VOID).order_by("-pk").prefetch_related("seats")
    page = Paginator(void, TABLES_PER_PAGE).get_page(request.GET.get("page"))
    names = entry_names(event, public=False)
    context = {
        "event": event,
        "current_tab": "desk:event",
        "page": page,
        "tables": [(each, side_names(each.sides, names)) for each in page],
    }
    return render(request, "scorecards/desk/void.html", context)


def active_entries(event: Event) -> list[tuple[int, str]]:
    """Ids and names of those who have not withdrawn, in alphabetical order."""
    active = set(event.entries.filter(withdrawn_in=None).values_list("pk", flat=True))
    names = entry_names(event, public=False).items()
    return sorted(((pk, name) for pk, name in names if pk in active), key=lambda e: sort_key(e[1]))


@event_button(Role.SCORER)
def set_clock(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    round_ = get_object_or_404(event.rounds, number=number)
    minutes = whole_number(request.POST.get("minutes"))
    stop = partial(clock.stop_clock, round_, request.user)
    start = partial(clock.start_clock, round_, minutes, request.user)
    return press(request, stop if "stop" in request.POST else start, desk_url(event.pk, round_))


@event_button(Role.SCORER)
def hand_out_decks(request: StaffRequest, event: Event, number: int) -> HttpResponse:
    round_ = get_object_or_404(event.rounds, number=number)
    back, done = desk_url(event.pk, round_), _("Every table that is playing has its decks.")
    return press(request, partial(decks.hand_out_round, round_, request.user), back, done)
