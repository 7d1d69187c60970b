import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    answer,
    button,
    log_in,
    public_standings,
    save_deal,
    scrolls_sideways,
    serious_faults,
)
from tests.factories import add_deal, hand_in, make_event, make_table
from tests.leagues.scorecards.helpers import (
    NAMES,
    add_decks,
    address,
    claim,
    deals_of,
    sheet_of,
    table_of,
)

LONG_NAMES = ["Wolfgang Schöttl-Hinterberger", "Szentgyörgyváryné Erzsébet", *NAMES[:3]]


def tap_without_scrolling(phone, targets):
    for target in targets:
        box = target.bounding_box()
        assert box["y"] + box["height"] <= phone.viewport_size["height"]
        assert min(box["width"], box["height"]) >= 44
        phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_snapszer_night_runs_from_set_up_to_corrected_public_standings(
    club, director, page, open_page
):
    log_in(page, director)
    page.goto(f"/admin/clubs/{club.slug}/new-event/")
    page.fill("[name=name]", "Snapszer night")
    page.select_option("[name=game]", "snapszer")
    page.locator("[name=rules] option", has_text="To 24, up to").wait_for(state="attached")
    page.check("#format-free")
    page.select_option("[name=rules]", label="To 24, up to Subkontra")
    page.fill("[name=players]", "\n".join(NAMES[:4]))
    page.check("[name=public]")
    button(page, "Create the event").click()
    page.get_by_role("link", name="Desk", exact=True).click()
    page.get_by_role("link", name="Open a table").click()
    for name in NAMES[:4]:
        page.get_by_label(name).check()
    button(page, "Open the table").click()

    save_deal(page, 1, partner="Cili", won="Yes", band="under 33", kontra="Rekontra")
    expect(page.locator(".sheet")).to_contain_text("under 33: 2 × Rekontra 4 = 8")
    save_deal(page, 2, partner="Alone", won="Yes", band="no trick")
    save_deal(page, 3, partner="Dora", won="Yes", band="under 33", kontra="Subkontra")
    expect(page.get_by_role("heading", name="Cili wins.")).to_be_visible()
    page.get_by_role("link", name="Correct deal 2").click()
    save_deal(page, 2, "Save correction", band="33 or more")
    assert public_standings(open_page, club.events.get()) == [
        ("Cili", "24"),
        ("Dora", "16"),
        ("Anna", "8"),
        ("Bea", "1"),
    ]


def test_a_schnapsen_deal_takes_three_taps_and_the_match_reaches_the_standings(
    club, scorer, phone, open_page
):
    card = table_of(club, "schnapsen")
    log_in(phone, scorer)
    phone.goto(address(card))
    deals = [
        ("Anna", "no trick"),
        ("Bea", "under 33"),
        ("Anna", "no trick"),
        ("Anna", "33 or more"),
    ]
    for number, (by, band) in enumerate(deals, 1):
        taps = [answer(phone, "by", by), answer(phone, "band", band), button(phone, "Save deal")]
        tap_without_scrolling(phone, taps)
        expect(phone.get_by_text(f"Deal {number} saved.")).to_be_visible()
    expect(phone.get_by_role("heading", name="Anna wins.")).to_be_visible()
    expect(phone.locator(".sheet .total")).to_have_text(["0", "5"])
    expect(phone.get_by_role("img", name="Bummerl: 1")).to_be_visible()
    assert public_standings(open_page, card.event) == [("Anna", "7"), ("Bea", "2")]


@pytest.mark.parametrize("sides", [4, 5])
def test_a_doubled_snapszer_deal_takes_five_taps_however_long_the_sheet(club, scorer, phone, sides):
    card = make_table(make_event(club, "snapszer", names=LONG_NAMES[:sides]))
    for _ in range(20):
        add_deal(card, {"ending": "redeal"})
    log_in(phone, scorer)
    phone.goto(address(card))
    picks = {"partner": "Anna", "won": "Yes", "band": "under 33", "kontra": "Rekontra"}
    taps = [answer(phone, fact, label) for fact, label in picks.items()]
    tap_without_scrolling(phone, [*taps, button(phone, "Save deal")])
    expect(phone.get_by_text("Deal 21 saved.")).to_be_visible()
    assert sheet_of(card).match.totals[:4] == (8, 0, 8, 0)


def test_snerts_is_played_with_four_decks_and_typed_on_the_number_pad(
    club, scorer, page, open_page
):
    event = make_event(club, "snerts", names=NAMES[:4], options={"target": 40})
    add_decks(club, "red", "blue", "green", "tartan")
    log_in(page, scorer)
    page.goto(f"/admin/events/{event.pk}/")
    page.get_by_role("link", name="Open a table").click()
    for name in ("Bea", "Anna", "Cili", "Dora"):
        page.get_by_label(name).check()
    button(page, "Open the table").click()
    page.get_by_role("link", name="More").click()
    button(page, "Hand out free decks").click()
    page.get_by_role("link", name="Deal by deal").click()
    expect(page.locator(".numbers tbody th")).to_have_text(
        ["Beablue", "Annagreen", "Cilired", "Doratartan"]
    )
    for number in (1, 2):
        expect(page.locator("[name=played_0]")).to_be_focused()
        page.keyboard.type("25\n0\n12\n4\n9\n6\n3\n13\n")
        expect(page.get_by_text(f"Deal {number} saved.")).to_be_visible()
    assert deals_of(event.scorecards.get())[0]["caller"] == 0
    assert public_standings(open_page, event) == [
        ("Bea", "50"),
        ("Anna", "16"),
        ("Cili", "6"),
        ("Dora", "−20"),
    ]


def test_a_stack_of_slips_goes_in_by_keyboard_alone(club, director, page):
    event = make_event(club, "schnapsen", "round_robin", names=6, preset="tournament")
    log_in(page, director)
    page.goto(f"/admin/events/{event.pk}/")
    button(page, "Draw round 1").click()
    slips = {3: "0\n3\n0\n5\n", 1: "2\n0\n0\n1\n4\n0\n", 2: "1\n0\n0\n7\n0\n6\n"}
    for table, slip in slips.items():
        expect(page.locator("#jump")).to_be_focused()
        page.keyboard.type(f"{table}\n")
        expect(page.locator("[name=game1_0]")).to_be_focused()
        page.keyboard.type(slip)
        expect(page.get_by_text(f"Table {table} saved.")).to_be_visible()
    assert [card.result["totals"] for card in event.scorecards.all()] == [
        [[5, 7], [7, 6], [3, 7]],
        [[6, 7], [7, 0], [7, 1]],
        [[7, 4], [7, 2]],
    ]


def test_the_winner_of_a_slip_is_named_while_it_is_typed(club, scorer, page):
    card = table_of(club, "schnapsen")
    log_in(page, scorer)
    page.goto(address(card, "result", "totals"))
    for key in ("0", "Tab", "3"):
        page.keyboard.press(key)
    expect(page.locator(".verdict")).to_contain_text("Anna wins.")
    assert sheet_of(card).outcome is None


def test_the_desk_refreshes_without_disturbing_typing(club, scorer, page):
    card = table_of(club, "schnapsen")
    log_in(page, scorer)
    page.goto(f"/admin/events/{card.event_id}/")
    page.keyboard.type("An")
    hand_in(card, totals=[7, 0])
    expect(page.get_by_text("all results are in")).to_be_visible(timeout=20_000)
    page.keyboard.type("na")
    expect(page.locator("#jump")).to_have_value("Anna")


def test_the_card_counter_fills_the_form_after_an_earlier_save(club, scorer, page):
    card = table_of(club, "schnapsen")
    log_in(page, scorer)
    page.goto(address(card))
    save_deal(page, 1, by="Bea", band="no trick")
    page.get_by_text("Count the cards").click()
    for name in ("Ace of Hearts", "Ten of Hearts"):
        page.get_by_title(name).click()
    button(page, "Use this count").click()
    save_deal(page, 2, by="Anna")
    assert deals_of(card)[1] == claim(0, "under_33") | {"points": 21}


def test_a_double_click_on_undo_removes_one_deal(club, scorer, page):
    card = table_of(club, "schnapsen")
    for side in (0, 1):
        add_deal(card, claim(side))
    log_in(page, scorer)
    page.goto(address(card))
    button(page, "Undo the last deal").click()
    expect(page.get_by_text("Deal 2 removed.", exact=True)).to_be_visible()
    button(page, "Undo the last deal").dispatch_event("click", {"detail": 2})
    page.reload()
    expect(page.locator(".sheet .explanation")).to_have_count(1)
    assert deals_of(card) == [claim(0)]


@pytest.mark.parametrize(
    ("game", "sides", "scheme"),
    [("snapszer", 5, "light"), ("schnapsen", 2, "dark"), ("snerts", 5, "light")],
)
def test_the_pages_fit_a_phone_and_have_no_serious_fault(
    club, scorer, open_page, game, sides, scheme
):
    event = make_event(club, game, names=LONG_NAMES[:sides], table_scoring="confirm")
    card = make_table(event)
    add_decks(club, "red")
    phone = open_page({"width": 390, "height": 844}, color_scheme=scheme)
    log_in(phone, scorer)
    desk = f"/admin/events/{event.pk}/"
    others = [address(card, "result", "totals"), address(card, "table"), f"{desk}desk/open/"]
    for path in (desk, *others, address(card)):
        phone.goto(path)
        assert (path, scrolls_sideways(phone), serious_faults(phone)) == (path, False, [])
    button(phone, "Save deal").click()
    expect(phone.locator(".field-error").first).to_be_visible()
    assert serious_faults(phone) == []
