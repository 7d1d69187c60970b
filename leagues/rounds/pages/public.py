"""The public bracket."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from leagues.core.naming import entry_names
from leagues.core.records import load_event
from leagues.models import Event
from leagues.rounds.display.bracket import bracket_pictures
from leagues.web.public_pages import event_page, render_event

BRACKET_LINES = 32
PICTURES_PER_PAGE = 12


@event_page
def bracket(request: HttpRequest, event: Event) -> HttpResponse:
    pictures = bracket_pictures(load_event(event), entry_names(event, public=True), BRACKET_LINES)
    page = Paginator(pictures, PICTURES_PER_PAGE).get_page(request.GET.get("page"))
    return render_event(request, event, "rounds/bracket.html", pictures=page, page=page)
