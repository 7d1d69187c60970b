from fractions import Fraction
from typing import Any

import segno
from django import template
from django.forms import BoundField
from django.template.context import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games import bands
from games.base import Game
from games.cards import SCHNAPSEN_VALUES, SUITS
from games.catalogue import by_family
from games.decks import card_name, rank_name, suit_name
from leagues.core import wording
from leagues.core.numbers import Figures, short_number
from leagues.models import Event
from leagues.scorecards.display.race import race_figure
from leagues.standings.display.cross_table import has_cross_table
from leagues.web.figures import uncertainty
from scoring.formats.registry import FORMATS

register = template.Library()
register.simple_tag(race_figure)
register.filter(uncertainty)


@register.filter
def words(message: object, using: wording.Translated = wording.words) -> str:
    """A message in the reader's language: `{{ game.name|words }}`, `{{ note|words:naming }}`."""
    return using(message)


@register.filter
def number(value: Fraction | float, places: int | None = None) -> str:
    """A figure that stands alone. A column's are written together, by `Figures`."""
    return short_number(value, places)


@register.filter
def among(value: Fraction | float | None, column: Figures) -> SafeString:
    """A table's cell: `{{ row.rating|among:ratings }}`."""
    return column.cell(value)


@register.filter
def exact(value: Fraction | float) -> str:
    """A number that someone typed."""
    return wording.format_number(value)


@register.simple_tag(takes_context=True)
def tab(context: Context, label: str, route: str, *args: object) -> SafeString:
    """A navigation link that knows whether it is the current page."""
    address = reverse(route, args=args)
    request = context["request"]
    is_current = request.path == address or context.get("current_tab") == route
    template = '<a href="{}" aria-current="page">{}</a>' if is_current else '<a href="{}">{}</a>'
    return format_html(template, address, label)


@register.filter
def starting_value(field: BoundField) -> SafeString:
    """The hidden input by which an `EditForm` tells whether the field was changed."""
    return field.as_hidden(only_initial=True)


@register.simple_tag
def hall_pages(event: Event) -> dict[str, bool]:
    """Which pages suit the event's formats."""
    formats = [FORMATS[key] for key in event.stages.values_list("format", flat=True)]
    return {
        "cross_table": any(map(has_cross_table, formats)),
        "grid": bool(event.fixture) and any(each.meets_everyone for each in formats),
        "bracket": any(each.has_bracket for each in formats),
        "keizer": any(each.values_places for each in formats),
        "ladder": any(each.takes_challenges for each in formats),
        "tables": not all(each.takes_challenges for each in formats),
        "lives": any(each.counts_lives for each in formats),
        "prizes": any(each.eliminates for each in formats),
    }


@register.filter
def qr_code(address: str) -> str:
    """For an `img`: black on white whatever the page's colours, as scanners expect."""
    return segno.make_qr(address, error="m").svg_data_uri(light="white", omitsize=True)


register.simple_tag(by_family, name="games_by_family")


@register.simple_tag
def counter_for(game: Game, pattern: str) -> dict[str, Any] | None:
    fact = bands.counted_fact(game)
    if fact is None:
        return None
    pattern = pattern or game.pattern
    suits = {
        (suit, suit_name(suit, pattern)): [
            (rank_name(rank, pattern), card_name(rank + suit, pattern), value)
            for rank, value in SCHNAPSEN_VALUES.items()
            if rank + suit in game.cards
        ]
        for suit in SUITS
    }
    return {
        "pattern": pattern,
        "suits": [(*suit, cards) for suit, cards in suits.items()],
        "field": fact.label,
        "counting": game.counting,
        "marriages": [bands.MARRIAGE] * (len(SUITS) - 1),
        "trump_marriage": bands.TRUMP_MARRIAGE,
        "half_way": bands.HALF_WAY,
        "bands": bands.BANDS.items(),
    }
