"""Suit marks, in the pattern of the deck on the table. Screen readers pass over them."""

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from games.base import Game
from games.decks import MARKS
from leagues.models import Event
from leagues.rules.display import usual_pattern

register = template.Library()


@register.simple_tag
def suit_mark(pattern: str, suit: str) -> SafeString:
    """`suit` is a letter, as in a card's name."""
    return mark_safe(render_to_string(f"suits/{MARKS[pattern][suit]}.svg").strip())


@register.simple_tag
def suit_marks(subject: Event | Game | str) -> SafeString:
    """The row of four, for an event, a game or the key of a pattern."""
    if isinstance(subject, Event):
        pattern = usual_pattern(subject)
    else:
        pattern = subject.pattern if isinstance(subject, Game) else subject
    marks = format_html_join("", "{}", [[suit_mark(pattern, suit)] for suit in MARKS[pattern]])
    return format_html('<span class="suits" aria-hidden="true">{}</span>', marks)
