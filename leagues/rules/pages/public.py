from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.models import Event
from leagues.public.pages import event_page
from leagues.services.rule_sheet import patterns_to_offer, rule_sheet


@event_page
def rules(request: HttpRequest, event: Event, pattern: str | None = None) -> HttpResponse:
    patterns = patterns_to_offer(event)
    if pattern is not None and pattern not in patterns:
        raise Http404
    context = {
        "club": event.club,
        "event": event,
        "current_tab": "public:rules",
        "patterns": patterns,
        "sheet": rule_sheet(event, pattern),
    }
    return render(request, "public/rules/sheet.html", context)
