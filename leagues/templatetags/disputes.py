from django import template

from leagues.core.naming import entry_names, side_names
from leagues.models import Club, Event, Scorecard
from leagues.scorecards.services.disputes import needing_staff

MOST_LISTED = 10

register = template.Library()


@register.simple_tag
def disputes_in(club: Club, event: Event | None) -> list[tuple[Scorecard, str]]:
    """Each with the names of its sides. Without an `event`, in all the club's."""
    found = needing_staff(club)
    return [
        (each, " – ".join(side_names(each.sides, entry_names(each.event, public=False))))
        for each in (found.filter(event=event) if event else found)[:MOST_LISTED]
    ]
