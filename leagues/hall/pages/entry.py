"""One entry's way through the event: its table, its figures and its results."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext

from leagues.core.records import load_event
from leagues.models import Event, Round
from leagues.models.rounds import RoundNames
from leagues.rounds.display import draws
from leagues.rounds.display.draws import DrawnTable, Seated
from leagues.rounds.display.moves import next_tables
from leagues.rounds.display.seating import keeps_in_step, nearness
from leagues.standings.display.cross_table import result_in_brief
from leagues.standings.display.standings import metric_figures
from leagues.standings.services.standings import published_standings
from leagues.web.public_pages import event_page, render_event

FIGURES = ("keizer", "points", "score")


@dataclass(frozen=True)
class Result:
    """A table, or a round without one. `label` is the round, or a count where none is drawn."""

    round: int
    label: str
    result: str
    table: DrawnTable | None = None
    own: Seated | None = None

    @property
    def partners(self) -> list[Seated]:
        return self.table.partners_of(self.own.entry) if self.table and self.own else []


@event_page
def entry(request: HttpRequest, event: Event, entry: int) -> HttpResponse:
    if event.fixture:
        team = get_object_or_404(event.entries, pk=entry).team_id
        return redirect("public:team", event.club.slug, team)
    published = published_standings(event, public=True)
    if entry not in published.names:
        raise Http404
    tables = draws.drawn_tables(event, published.names, seats__entry=entry)
    sit_outs = draws.sit_outs_by_entry(entry=entry)[entry]
    round_, round_names = draws.current_round(event), RoundNames(event.pk)
    table = _upcoming(tables, round_)
    standing = next((r for r in published.rows + published.guests if r["entry"] == entry), None)
    metrics = standing["metrics"] if standing and standing["played"] else {}
    figures = metric_figures(published, [name for name in FIGURES if name in metrics])
    is_withdrawn = bool(standing and standing["withdrawn"])
    return render_event(
        request,
        event,
        "hall/entry.html",
        current_tab="public:seats",
        entry=entry,
        name=published.names[entry],
        over=published.over,
        standing=standing,
        figures={name: written(metrics[name]) for name, written in figures.items()},
        round=round_,
        sits_out=sit_outs.get(round_.number) if round_ else None,
        table=table,
        partners=table and table.partners_of(entry),
        move=next_tables(event, round_).get(entry),
        table_round=round_names.of(table.round, table.slot) if table and table.is_drawn else "",
        why_no_table=""
        if table or published.over
        else _why_no_table(event, entry, round_, is_withdrawn),
        results=_results(entry, tables, sit_outs, round_names),
        has_rounds=bool(sit_outs) or any(each.is_drawn for each in tables),
        has_places=any(len(each.sides) > 2 for each in tables),
    )


def _upcoming(tables: list[DrawnTable], round_: Round | None) -> DrawnTable | None:
    """As the seating has it. Where rounds keep in step, a postponed match is after tonight's."""
    in_step = round_.number if round_ and keeps_in_step(round_) else 0
    unfinished = (table for table in tables if not (table.is_finished or table.is_cancelled))
    return min(
        unfinished,
        key=lambda table: (table.round < in_step, in_step and table.round, nearness(table)),
        default=None,
    )


def _results(
    entry: int, tables: list[DrawnTable], sit_outs: dict[int, str], names: RoundNames
) -> list[Result]:
    results = [Result(number, names.short(number), words) for number, words in sit_outs.items()]
    for count, table in enumerate(tables, 1):
        own = next(seat for seat in table.seats if seat.entry == entry)
        label = names.short(table.round, table.slot) if table.is_drawn else str(count)
        results.append(Result(table.round, label, result_in_brief(table, own), table, own))
    return sorted(results, key=lambda each: each.round)


def _why_no_table(event: Event, entry: int, round_: Round | None, is_withdrawn: bool) -> str:
    if is_withdrawn:
        return gettext("Has withdrawn, and gets no further table.")
    kind = (round_.stage if round_ else event.stages.get(number=1)).kind
    if kind.takes_challenges:
        return gettext("Has no open challenge at the moment.")
    if round_ and kind.eliminates and _is_out(event, entry):
        return gettext("Out of this event, with no further match to play.")
    return gettext("No table at the moment. Keep this page open: it shows the next one by itself.")


def _is_out(event: Event, entry: int) -> bool:
    record = load_event(event)
    stage = record.current
    return stage is record.stages[-1] and entry not in stage.format.undecided(stage.plain)
