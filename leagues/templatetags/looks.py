"""A club's colour and emblem in templates."""

from django import template

from leagues.clubs.display.look import Look
from leagues.models import Club

register = template.Library()


@register.filter
def look(club: Club) -> Look:
    return Look(club)
