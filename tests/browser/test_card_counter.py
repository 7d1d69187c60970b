import pytest
from django.urls import reverse
from playwright.sync_api import expect

from leagues.core.actors import COMMAND
from leagues.decks.services import hand_out_decks, save_deck
from leagues.models import Deal, Deck
from tests.browser.helpers import log_in, scrolls_sideways, serious_faults
from tests.factories import make_event, make_table


@pytest.fixture
def counter(phone, club, scorer):
    save_deck(Deck(club=club, pattern="tell", size=32, back="oak"), COMMAND)
    card = make_table(make_event(club, "sixty_six", names=["Ada", "Ben"]))
    hand_out_decks(card, COMMAND)
    log_in(phone, scorer)
    phone.goto(reverse("desk:sheet", args=[card.pk]))
    phone.get_by_text("Count the cards").tap()
    return phone.locator(".card-counter")


def tap(counter, *cards):
    for card in cards:
        counter.get_by_title(card).tap()


def save_claim(page, deals):
    page.locator("[data-fact=by] label").first.tap()
    page.get_by_role("button", name="Save deal").tap()
    expect(page.locator(".sheet .explanation")).to_have_count(deals)


def test_tapped_cards_and_a_marriage_become_the_deals_points_and_band(phone, counter):
    total = counter.get_by_role("status")
    counter.get_by_role("button", name="Marriage 20").first.tap()
    expect(total).to_have_text("0 no trick", use_inner_text=True)
    tap(counter, "Ten of Acorns", "Under of Bells")
    expect(total).to_have_text("32 under 33", use_inner_text=True)
    tap(counter, "Under of Bells")
    expect(counter.get_by_text("a card is missing")).to_be_visible()
    tap(counter, "Over of Leaves")
    expect(total).to_have_text("33 33 or more", use_inner_text=True)
    assert not scrolls_sideways(phone)
    assert serious_faults(phone) == []
    counter.get_by_role("button", name="Use this count").tap()
    save_claim(phone, 1)

    # The form has been replaced by a fresh one, and a trick of nines is still a trick.
    phone.get_by_text("Count the cards").tap()
    tap(counter, "Nine of Acorns", "Nine of Hearts")
    counter.get_by_role("button", name="Use this count").tap()
    save_claim(phone, 2)
    saved = [(deal.facts["points"], deal.facts["band"]) for deal in Deal.objects.all()]
    assert saved == [(33, "33_up"), (0, "under_33")]
