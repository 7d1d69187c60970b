from fractions import Fraction

from django import template
from django.forms import BoundField
from django.template.context import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from leagues.core import wording

register = template.Library()


@register.filter
def words(message: object, using: wording.Translated = wording.words) -> str:
    """A message in the reader's language: `{{ game.name|words }}`, `{{ note|words:naming }}`."""
    return using(message)


@register.filter
def number(value: Fraction | float) -> str:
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
