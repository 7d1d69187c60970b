"""Sign-up and money in templates."""

from django import template
from django.utils.formats import number_format

from leagues.models import Club
from leagues.sign_up.display import offer_of
from scoring.money.cents import to_amount, to_cents

register = template.Library()
register.simple_tag(offer_of, name="sign_up_offer")
register.filter("cents", to_cents)

# Their cents show only where a split leaves some.
WHOLE_CURRENCIES = {"CLP", "CZK", "HUF", "ISK", "JPY", "KRW"}


@register.filter
def money(cents: int, club: Club) -> str:
    """`{{ 1250|money:club }}` is "12.50 EUR"."""
    places = 0 if club.currency in WHOLE_CURRENCIES and not cents % 100 else 2
    digits = number_format(to_amount(abs(cents)), places, force_grouping=True)
    return f"{'−' if cents < 0 else ''}{digits}\N{NO-BREAK SPACE}{club.currency}"
