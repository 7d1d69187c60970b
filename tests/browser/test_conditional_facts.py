import pytest
from playwright.sync_api import expect

from games.bands import band_fields
from games.base import Counting, DealScore, Game, Preset
from games.cards import RANKS_20, pack
from games.fields import Choice, Flag, PerSide, Side, Whole
from games.messages import term
from games.registry import GAMES
from tests.browser.helpers import PHONE, answer, log_in, save_deal
from tests.leagues.scorecards.helpers import address, deals_of, table_of

CONTRACTS = {key: term(key) for key in ["normal", "ramsch", "redeal", *"abcdefgh"]}


class Contracts(Game):
    """Its facts depend on a menu, a tick and a side."""

    key = "contracts"
    name = summary = term("Contracts")
    table_sizes = range(3, 4)
    usual_table_size = 3
    cards = pack(RANKS_20)
    counting = Counting(trick_size=3)
    presets = {"plain": Preset(name, {})}
    facts = (
        Choice("contract", term("Contract"), CONTRACTS, default="normal"),
        PerSide("tricks", term("Tricks"), 0, 6, only_if={"contract": ("ramsch",)}),
        Side("by", term("Declarer"), nullable=True, unless={"contract": ("ramsch", "redeal")}),
        Side("helper", term("Helper"), other_than=("by",), unless={"by": (None,)}),
        Flag("last_trick", term("Last trick"), default=False, only_if={"contract": ("normal",)}),
        Whole("extra", term("Extra"), 0, 9, only_if={"last_trick": (True,)}),
        *band_fields(term("Losers"), term("Their points"), unless={"last_trick": (True,)}),
    )

    def score(self, facts, options, sides):
        return DealScore((1, 0, 0), term("one"))


def shown(page):
    inputs = page.locator(".score-form :is(input, select):visible").all()
    return {each.get_attribute("name").rstrip("_012") for each in inputs}


@pytest.mark.parametrize("scripts", [True, False])
def test_answers_hide_what_they_rule_out(monkeypatch, club, scorer, open_page, scripts):
    monkeypatch.setitem(GAMES, "contracts", Contracts())
    card = table_of(club, "contracts", 3)
    page = open_page(PHONE, java_script_enabled=scripts)
    log_in(page, scorer)
    page.goto(address(card))
    below_save = page.locator(".score-form summary:visible")
    always = {"contract", "by", "last_trick"}
    assert shown(page) == {*always, "helper", "band"}
    expect(below_save).to_have_text(["Exact points", "Count the cards"])

    answer(page, "helper", "Cili").check()
    answer(page, "by", "Bea").check()
    expect(answer(page, "helper", "Bea")).to_be_hidden()
    answer(page, "by", "Cili").check()
    expect(answer(page, "helper", "Cili")).to_be_visible()

    answer(page, "by", "Nobody").check()
    answer(page, "last_trick", "Last trick").check()
    assert shown(page) == {*always, "extra"}
    expect(below_save).to_have_count(0)

    page.fill("[name=extra]", "junk")
    page.select_option("[name=contract]", "ramsch")
    assert shown(page) == {"contract", "tricks"}
    for side in range(3):
        page.fill(f"[name=tricks_{side}]", "2")
    save_deal(page, 1)
    assert deals_of(card) == [{"contract": "ramsch", "tricks": [2, 2, 2]}]
