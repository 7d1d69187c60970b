import segno
from django import template

from leagues.models import Event
from leagues.rounds.display.draws import is_bracket
from leagues.standings.display.cross_table import has_cross_table
from scoring.formats.registry import FORMATS

register = template.Library()


@register.simple_tag
def hall_pages(event: Event) -> dict[str, bool]:
    """Which pages suit the event's formats."""
    formats = list(event.stages.values_list("format", flat=True))
    return {
        "cross_table": any(map(has_cross_table, formats)),
        "bracket": any(map(is_bracket, formats)),
        "lives": "lives" in formats,
        "prizes": any(FORMATS[key].eliminates for key in formats),
    }


@register.filter
def qr_code(address: str) -> str:
    """For an `img`: black on white whatever the page's colours, as scanners expect."""
    return segno.make_qr(address, error="m").svg_data_uri(light="white", omitsize=True)
