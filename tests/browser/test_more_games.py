import pytest
from playwright.sync_api import expect

from tests.browser.helpers import PHONE, answer, button, log_in, scrolls_sideways, serious_faults
from tests.leagues.scorecards.helpers import address, link_of, sheet_of, table_of

# The first deal of each match is an ordinary one. An answer is a button's label, or a side.
MATCHES = {
    "snapszer_two": (
        [
            {"by": 0, "band": "under 33"},
            {"ending": "Snapszer announced", "by": 1, "won": "No", "kontra": "Kontra"},
        ],
        (14, 0),
    ),
    "snapszer_three": (
        [
            {"won": "Yes", "band": "under 33"},
            {"ending": "Thrown in", "held_ace": "The caller held an ace"},
            {"ending": "Snapszer announced", "won": "No", "kontra": "Rekontra"},
        ],
        (30, 24, 4),
    ),
    "bauernschnapsen": (
        [
            {"by": 0, "won": "No", "band": "under 33"},
            {"contract": "Gang (9)", "by": 1, "won": "Yes"},
            {"contract": "Schnapser (6)", "by": 0, "won": "Yes", "kontra": "Retour"},
        ],
        (24, 11),
    ),
    "dreierschnapsen": (
        [
            {"won": "Yes", "band": "no trick"},
            {"won": "Yes", "last_trick": "Decided by the last trick"},
            {"contract": "Kontraschnapser (12)", "by": 1, "won": "No", "kontra": "Gespritzt"},
        ],
        (27, 1, 24),
    ),
}
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => (window.taps += 1), true)"


def enter(page, deal):
    for fact, given in deal.items():
        if fact == "contract":
            page.select_option("[name=contract]", label=given)
        elif fact == "by":
            page.locator(f"[name=by][value='{given}']").tap()
        else:
            answer(page, fact, given).tap()
    button(page, "Save deal").tap()


@pytest.mark.parametrize("by_link", [False, True], ids=["desk", "table link"])
@pytest.mark.parametrize("game", MATCHES)
def test_a_match_is_played_through_on_a_phone(club, scorer, phone, game, by_link):
    (ordinary, *others), totals = MATCHES[game]
    card = table_of(club, game, len(totals), table_scoring="confirm")
    if not by_link:
        log_in(phone, scorer)
    phone.goto(link_of(card) if by_link else address(card))
    assert not scrolls_sideways(phone)
    assert serious_faults(phone) == []

    phone.evaluate(COUNT_TAPS)
    enter(phone, ordinary)
    expect(phone.get_by_text("Deal 1 saved.")).to_be_visible()
    assert phone.evaluate("window.taps") == len(ordinary) + 1 <= 4
    for number, deal in enumerate(others, 2):
        enter(phone, deal)
        expect(phone.get_by_text(f"Deal {number} saved.")).to_be_visible()
    sheet = sheet_of(card)
    assert (sheet.match.totals, sheet.winners) == (totals, (0,))


def test_forehand_does_not_pass_for_the_declarer_of_a_contract_that_anyone_may_bid(club, phone):
    phone.goto(link_of(table_of(club, "dreierschnapsen", 3, table_scoring="confirm")))
    forehand = answer(phone, "by", "Anna")
    for contract, is_picked in {"gang": False, "schnapser": True, "kontraschnapser": False}.items():
        phone.select_option("[name=contract]", contract)
        expect(forehand).to_be_checked(checked=is_picked)
    phone.select_option("[name=contract]", "normal")
    forehand.tap()
    phone.select_option("[name=contract]", "gang")
    expect(forehand).to_be_checked()


def test_a_game_is_found_by_another_of_its_names(club, director, open_page):
    page = open_page(PHONE)
    log_in(page, director)
    page.goto(f"/admin/clubs/{club.slug}/new-event/")
    groups = page.locator("[name=game] optgroup")
    expect(groups.first.locator("option").last).to_have_text("Bauernschnapsen · 4 players")
    search, found = page.get_by_label("Find a game"), page.locator(".game-finder strong:visible")
    for typed, names in {
        "66": ["Sixty-Six"],
        "NERTZ": ["Snerts"],
        "pounce": ["Snerts"],
        "harmas": ["Snapszer for three"],
        "kettes snapszer": ["Snapszer for two"],
        "skat": [],
        "Snapszli": ["Sixty-Six", "Snapszer for two", "Snapszer for three", "Snapszer"],
    }.items():
        search.fill(typed)
        expect(found).to_have_text(names)
    assert not scrolls_sideways(page)
    assert serious_faults(page) == []

    search.fill("Talonschnapsen")
    search.press("Enter")
    expect(page.locator("[name=game]")).to_have_value("dreierschnapsen")
    expect(page.locator("[name=rules]")).to_contain_text("Series: everyone deals twice")
