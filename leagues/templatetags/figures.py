from django import template

from leagues.scorecards.display.race import race_figure
from leagues.web.figures import season_points

register = template.Library()
register.simple_tag(race_figure)
register.filter(season_points)


@register.filter
def uncertainty(deviation: float) -> str:
    """Two standard deviations to either side."""
    return f"± {2 * deviation:.0f}"
