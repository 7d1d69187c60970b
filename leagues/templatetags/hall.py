import segno
from django import template

from leagues.models import Event
from leagues.standings.display.cross_table import has_cross_table
from scoring.formats.registry import FORMATS

register = template.Library()


@register.simple_tag
def hall_pages(event: Event) -> dict[str, bool]:
    """Which pages suit the event's formats."""
    formats = [FORMATS[key] for key in event.stages.values_list("format", flat=True)]
    return {
        "cross_table": any(map(has_cross_table, formats)),
        "bracket": any(each.has_bracket for each in formats),
        "lives": any(each.counts_lives for each in formats),
        "prizes": any(each.eliminates for each in formats),
    }


@register.filter
def qr_code(address: str) -> str:
    """For an `img`: black on white whatever the page's colours, as scanners expect."""
    return segno.make_qr(address, error="m").svg_data_uri(light="white", omitsize=True)
