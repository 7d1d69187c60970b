"""The cash summary, and setting the prizes."""

from copy import copy
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext

from leagues.core.versions import consistent_read
from leagues.events.pages.entries import press_tick
from leagues.models import Event, Prize
from leagues.takings.display import cash_summary
from leagues.takings.pages.forms import PrizeForm
from leagues.takings.services import prizes
from leagues.takings.services.awards import worth_of
from leagues.web.staff_pages import StaffRequest, event_button, event_view
from leagues.web.submitting import posted, press, submit


@event_view()
def summary(request: StaffRequest, event: Event) -> HttpResponse:
    with consistent_read():
        context = {"event": event, "cash": cash_summary(event)}
    return render(request, "takings/summary.html", context)


@event_view()
def on_paper(request: StaffRequest, event: Event) -> HttpResponse:
    with consistent_read():
        context = {"event": event, "cash": cash_summary(event)}
    return render(request, "takings/paper.html", context)


@event_button()
def settle(request: StaffRequest, event: Event) -> HttpResponse:
    return press_tick(request, event, reverse("takings:summary", args=[event.pk]))


@event_view()
def prize_list(request: StaffRequest, event: Event) -> HttpResponse:
    """After each prize the form offers the next place, among the same people."""
    category = request.GET.get("category", "")
    offered = list(event.prizes.all())
    last = max((each.place for each in offered if each.category == category), default=0)
    initial = {"place": last + 1, "category": category}
    form = PrizeForm(posted(request), instance=Prize(event=event), initial=initial)

    def add() -> str:
        prize = prizes.add_prize(event, request.user, **form.cleaned_data)
        return f"{request.path}?{urlencode({'category': prize.category})}"

    if response := submit(request, [form], add, done=gettext("Saved.")):
        return response
    worth = worth_of(event, offered)
    context = {
        "event": event,
        "form": form,
        "offered": [(each, worth[each.pk]) for each in offered],
        "total": sum(worth.values()),
        "current_tab": "takings:summary",
    }
    return render(request, "takings/prizes.html", context)


@event_view()
def change_prize(request: StaffRequest, event: Event, prize: int) -> HttpResponse:
    row = get_object_or_404(event.prizes, pk=prize)
    form = PrizeForm(posted(request), instance=copy(row))

    def save() -> None:
        prizes.update_prize(row, request.user, **form.changes())

    back = reverse("takings:prizes", args=[event.pk])
    if response := submit(request, [form], save, back, gettext("Saved.")):
        return response
    context = {"event": event, "form": form, "prize": row, "current_tab": "takings:summary"}
    return render(request, "takings/prize.html", context)


@event_button()
def remove_prize(request: StaffRequest, event: Event, prize: int) -> HttpResponse:
    row = get_object_or_404(event.prizes, pk=prize)
    back = reverse("takings:prizes", args=[event.pk])
    return press(request, lambda: prizes.remove_prize(row, request.user), back, gettext("Removed."))
