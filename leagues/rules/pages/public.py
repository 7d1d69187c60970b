from django.http import Http404, HttpRequest, HttpResponse

from leagues.models import Event
from leagues.rules.display import patterns_to_offer, rule_sheet
from leagues.web.public_pages import event_page, render_event


@event_page
def rules(request: HttpRequest, event: Event, pattern: str | None = None) -> HttpResponse:
    patterns = patterns_to_offer(event)
    if pattern is not None and pattern not in patterns:
        raise Http404
    context = {"current_tab": "public:rules", "sheet": rule_sheet(event, pattern)}
    return render_event(request, event, "rules/rule_sheet.html", patterns=patterns, **context)
