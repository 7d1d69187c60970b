from django import template

from leagues.tables.charts import race_figure, season_points

register = template.Library()
register.simple_tag(race_figure)
register.filter(season_points)


@register.filter
def uncertainty(deviation: float) -> str:
    """Two standard deviations to either side."""
    return f"± {2 * deviation:.0f}"
