"""Opening a table in free play: tick who sits down, and say who plays together."""

from collections import Counter

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.base import Game
from games.errors import Refusal
from leagues.core.confirming import NeedsConfirmation
from leagues.core.naming import event_wording
from leagues.core.records import entry_players
from leagues.models import UNFINISHED, Event, Role, Seat
from leagues.rounds.services import rounds
from leagues.scorecards.pages.desk import active_entries
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, event_view
from leagues.web.submitting import confirmation
from scoring.formats.by_hand import into_sides


@event_view(Role.SCORER)
def open_table(request: StaffRequest, event: Event) -> HttpResponse:
    if event.stages.get(number=1).kind.takes_challenges:
        return redirect("director:ladder", event.pk)
    game, people, chosen = event.match_rules.game, active_entries(event), _ticked(request.POST)
    players = Counter({entry: len(team) for entry, team in entry_players(event).items()})
    sizes = _side_sizes(game, [players[entry] for entry, _name in people])
    size = whole_number(request.POST.get("side_size"), 1)
    error, asked = "", ""
    if request.method == "POST":
        try:
            sides = into_sides(chosen, size, players)
            opened = rounds.add_table(event, sides, request.user, confirm=confirmation(request))
            return redirect("desk:sheet", opened.pk)
        except Refusal as refusal:
            asked = refusal.fingerprint if isinstance(refusal, NeedsConfirmation) else ""
            error = event_wording(event)(refusal.message)
    else:
        size = _latest_side_size(event, players)
    seats = Seat.objects.filter(scorecard__event=event, scorecard__state__in=UNFINISHED, gone=False)
    tables = dict(seats.values_list("entry", "scorecard__table"))
    context = {
        "event": event,
        "current_tab": "desk:event",
        "people": [(pk, name, players[pk], tables.get(pk)) for pk, name in people],
        "chosen": chosen,
        "ways": [(each, _way_to_play(each), game.table_sizes_for(each)) for each in sizes],
        "side_size": size if size in sizes else sizes[0],
        "has_partners": sizes != [1],
        "error": error,
        "asked": asked,
    }
    return render(request, "scorecards/desk/open_table.html", context, status=400 if error else 200)


def _ticked(posted: QueryDict) -> list[int]:
    """In the order of ticking, which the page's script keeps."""
    ticked = posted.getlist("entries")
    typed = dict.fromkeys(posted.get("order", "").split() + ticked)
    return [int(pk) for pk in typed if pk in ticked and whole_number(pk)]


def _side_sizes(game: Game, entries: list[int]) -> list[int]:
    """The players on a side that this field allows. With 1, each entry is a side of its own."""

    def can_be_made(size: int) -> bool:
        smaller = sum(players for players in entries if players < size)
        return size == 1 or (smaller >= size and sum(entries) >= size * game.table_sizes[0])

    return list(filter(can_be_made, game.team_sizes)) or [1]


def _latest_side_size(event: Event, players: Counter[int]) -> int:
    """A club that played in pairs at the last table most likely does so at the next."""
    latest = event.scorecards.order_by("pk").last()
    shared = (side for side in (latest.sides if latest else ()) if len(side) > 1)
    return sum(players[entry] for entry in next(shared, ()))


def _way_to_play(size: int) -> str:
    named = {1: _("No partners"), 2: _("In pairs")}
    return named.get(size) or _("In teams of %(size)s") % {"size": size}
