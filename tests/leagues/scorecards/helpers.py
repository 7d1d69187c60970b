"""Using the desk's forms as a browser without scripts would."""

from html import unescape
from html.parser import HTMLParser

from django.urls import reverse
from django.utils.html import strip_tags

from leagues.core.actors import COMMAND
from leagues.decks import services as decks
from leagues.models import Deck
from leagues.scorecards.services import table_links
from leagues.scorecards.services.opening import open_scorecard
from tests.factories import make_event, make_table

NAMES = ["Anna", "Bea", "Cili", "Dora", "Emil"]


def table_of(club, game, sides=2, **settings):
    return make_table(make_event(club, game, names=NAMES[:sides], **settings))


def claim(by, band="no_trick"):
    return {"ending": "claim", "by": by, "band": band}


def add_decks(club, *backs, pattern="french", size=52):
    made = (Deck(club=club, back=back, pattern=pattern, size=size) for back in backs)
    return [decks.save_deck(deck, COMMAND) for deck in made]


def address(card, page="sheet", *args):
    return reverse(f"desk:{page}", args=[card.pk, *args])


def link_of(card):
    card.refresh_from_db()
    return table_links.link_paths(card.event, [card])[card.pk]


def deals_of(card):
    return open_scorecard(card.pk).deals


def sheet_of(card):
    return open_scorecard(card.pk).sheet


def text_of(response):
    spaced = response.text.replace("<wbr>", "").replace("<", " <")
    return " ".join(unescape(strip_tags(spaced)).split())


class Form(HTMLParser):
    """The first form on a page whose action ends as given, with the values it would send."""

    def __init__(self, response, ending=""):
        super().__init__()
        self.client, self.ending = response.client, ending
        self.action, self.is_inside = None, False
        self.values, self.buttons, self.invalid = {}, {}, set()
        self.feed(response.text)
        assert self.action, "The page has no such form."

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form" and not self.action and "data-save" in given:
            self.is_inside = given["action"].endswith(self.ending)
            self.action = given["action"] if self.is_inside else None
        if self.is_inside and tag == "option" and "selected" in given:
            self.values[self.last_name] = given["value"]
        if not self.is_inside or "name" not in given:
            return
        name = self.last_name = given["name"]
        if "aria-invalid" in given:
            self.invalid.add(name)
        if tag == "button":
            self.buttons[name] = given["value"]
        elif given.get("type") not in ("radio", "checkbox"):
            self.values[name] = given.get("value") or ""
        elif "checked" in given:
            self.values[name] = given.get("value", "on")

    def handle_endtag(self, tag):
        self.is_inside &= tag != "form"

    def send(self, press=None, **typed):
        pressed = {press: self.buttons[press]} if press else {}
        return self.client.post(self.action, self.values | typed | pressed, follow=True)
