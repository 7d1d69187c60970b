"""A whole drive on phones, against a count kept from nothing but what the pages show."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests import factories
from tests.browser.helpers import PHONE, log_in, press
from tests.browser.test_director import NAMES, check_looks, follow, start_set_up

PLAYERS = NAMES[:9]


class Count:
    def __init__(self):
        self.points, self.score, self.byes, self.pairs = (Counter() for _ in range(4))

    def add_round(self, tables, totals):
        for sides, scores in zip(tables, totals, strict=True):
            for side, own, other in zip(sides, scores, scores[::-1], strict=True):
                self.pairs[frozenset(side)] += 1
                for name in side:
                    self.points[name] += Fraction(1 + (own > other) - (own < other), 2)
                    self.score[name] += own
        (out,) = set(PLAYERS) - {name for sides in tables for side in sides for name in side}
        self.byes[out] += 1
        self.points[out] += Fraction(1, 2)

    def merit(self, name):
        return self.points[name], self.score[name]

    def prize_order(self):
        merits = sorted(set(map(self.merit, PLAYERS)), reverse=True)
        return [{name for name in PLAYERS if self.merit(name) == merit} for merit in merits]


def drawn(page):
    cards = page.locator(".drawn ol").all()
    return [[side.split(" & ") for side in each.locator("li").all_inner_texts()] for each in cards]


def hand_in(page, event, number, totals):
    for card, scores in zip(event.scorecards.filter(round__number=number), totals, strict=True):
        page.goto(reverse("desk:result", args=[card.pk, "totals"]))
        boxes = page.locator("form[data-save] input[inputmode]:visible")
        for side, score in enumerate(scores):
            boxes.nth(side).fill(str(score))
        page.locator("form[data-save] button.primary").click()
        page.wait_for_url(lambda url: "/result/" not in url)


@pytest.mark.parametrize(
    ("movement", "rounds"), [("planned", 9), ("progressive", 4), ("by_rank", 3)]
)
def test_a_drive_of_nine_from_set_up_to_prize_order(
    phone, open_page, club, director, movement, rounds
):
    start_set_up(phone, director, club, "Whist drive", "points", "drive")
    phone.get_by_label("Rounds", exact=True).fill(str(rounds))
    phone.get_by_label("How partners change").select_option(movement)
    phone.get_by_label("Type or paste names").fill("\n".join(PLAYERS))
    phone.get_by_label("Show the draw and the standings to everyone").check()
    expect(phone.locator("#plan")).to_contain_text(f"9 entries: 2 tables of 4, {rounds} rounds")
    check_looks(phone)
    press(phone, "Create the event")
    expect(phone.get_by_text("The event is set up.")).to_be_visible()
    event, player, count, random = club.events.get(), open_page(PHONE), Count(), Random(9)
    seats, promised = event.get_absolute_url() + "seats/", {}

    def line_of(name):
        return player.locator(".seat-list li", has_text=name).filter(has_not_text=f"with {name}")

    for number in range(1, rounds + 1):
        press(phone, f"Draw round {number}")
        expect(phone.get_by_text(f"Round {number} is drawn.")).to_be_visible()
        tables = drawn(phone)
        player.goto(seats)
        for table, sides in enumerate(tables, 1):
            for name, partner in (pair for side in sides for pair in (side, side[::-1])):
                expect(line_of(name)).to_contain_text(f"with {partner} Table {table}")
                assert promised.pop(name, f"table {table}") == f"table {table}"
        assert list(promised.values()) in ([], ["sits out"])
        totals = [(tricks, 12 - tricks) for tricks in random.choices(range(4, 9), k=2)]
        hand_in(phone, event, number, totals)
        count.add_round(tables, totals)
        player.reload()
        promised = {
            name: text.strip().removeprefix("Next round: ")
            for name in PLAYERS
            for text in line_of(name).locator(".next-table").all_inner_texts()
        }
        assert len(promised) == (8 if movement == "progressive" and number < rounds else 0)
        if number == 1:
            check_looks(player)
        follow(phone, "Rounds")

    assert list(count.byes.values()) == [1] * rounds
    assert movement == "progressive" or set(count.pairs.values()) == {1}
    follow(phone, "Prize order")
    places = phone.locator(".prizes tbody td")
    expect(places).to_have_count(len(count.prize_order()))
    assert [set(each.splitlines()) for each in places.all_inner_texts()] == count.prize_order()
    check_looks(phone)


def test_a_slip_with_moves_and_a_link_still_takes_half_a_page(page, club, director):
    options = {"movement": "progressive"}
    event = factories.make_event(
        club, "le_truc", "drive", 4, format_options=options, table_scoring="confirm"
    )
    factories.draw(event)
    log_in(page, director)
    page.goto(f"/admin/events/{event.pk}/print/slips/")
    slip = page.locator(".slip:has(.moves):has(figure)")
    assert round(slip.bounding_box()["height"] * 25.4 / 96) == 127
