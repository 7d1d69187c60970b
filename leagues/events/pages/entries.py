"""The list of entries: check-in, payment and latecomers."""

from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext

from games.errors import Refusal
from games.messages import say
from leagues.core.names import sort_key
from leagues.core.naming import entry_names
from leagues.core.start_numbers import start_numbers
from leagues.events.pages.choices import PlayersForm
from leagues.events.services import entries
from leagues.events.services.set_up import enter_players
from leagues.models import Entry, EntryPlayer, Event, SignUp
from leagues.standings.display.standings import lives_left
from leagues.web.parameters import whole_number
from leagues.web.staff_pages import StaffRequest, event_button, event_view
from leagues.web.submitting import confirmation, posted, press, submit


@event_view()
def index(request: StaffRequest, event: Event) -> HttpResponse:
    stage = event.stages.get(number=1)
    most_tickets = stage.tickets
    held = EntryPlayer.objects.filter(entry__event=event).values("player").order_by()
    entered = held.annotate(tickets=Count("pk")).filter(tickets__gte=most_tickets).values("player")
    others = event.club.players.filter(active=True, forgotten=False).exclude(pk__in=entered)
    form = PlayersForm(posted(request), others, event.rules.game, stage.kind, most_tickets > 1)

    def enter() -> None:
        as_guests = "guest" in request.POST
        if not enter_players(event, request.user, guest=as_guests, **form.chosen()):
            raise Refusal(say("nobody_named", "Tick a member or type a name."), "players")

    if response := submit(request, [form], enter, request.path, gettext("Entered.")):
        return response
    names, numbers = entry_names(event, public=False), start_numbers(event.pk)
    everyone = sorted(event.entries.all(), key=lambda entry: sort_key(names[entry.pk]))
    playing = [entry for entry in everyone if not entry.withdrawn]
    lives = lives_left(event)
    context = {
        "event": event,
        "form": form,
        "rows": [
            (entry, numbers[entry.pk], names[entry.pk], lives.get(entry.pk)) for entry in everyone
        ],
        "playing": len(playing),
        "checked_in": sum(entry.checked_in for entry in playing),
        "paid": sum(entry.paid for entry in playing),
        "to_review": event.sign_ups.exclude(state=SignUp.State.ENTERED).count(),
    }
    return render(request, "events/entries.html", context)


@event_button()
def tick(request: StaffRequest, event: Event) -> HttpResponse:
    return press_tick(request, event, reverse("director:entries", args=[event.pk]))


def press_tick(request: StaffRequest, event: Event, page: str) -> HttpResponse:
    """The button names the new state, so pressing twice or at two desks does no harm."""
    match request.POST.get("tick", "").split():
        case [pk, "checked_in" | "paid" | "rebuy_paid" as name, "on" | "off" as state]:
            entry = get_object_or_404(Entry, event=event, pk=whole_number(pk))
        case _:
            raise Http404
    back = f"{page}#entry-{entry.pk}"
    change = {name: state == "on"}
    return press(request, lambda: entries.update_entry(entry, request.user, **change), back)


@event_button()
def close_check_in(request: StaffRequest, event: Event) -> HttpResponse:
    return press(
        request,
        lambda: entries.withdraw_missing(event, request.user, confirm=confirmation(request)),
        reverse("director:entries", args=[event.pk]),
        gettext("Only those who checked in will be drawn."),
    )
