"""Four Keizer evenings on a phone, with absences, a newcomer and a guest."""

from django.urls import reverse
from playwright.sync_api import expect

from leagues.core.naming import entry_names
from tests import factories
from tests.browser.helpers import PHONE, log_in, press
from tests.browser.test_director import check_looks, follow, hand_in_winners
from tests.figures import read_figure

MEMBERS = ["Anna", "Béla", "Clara", "Dénes", "Erika", "Fritz"]
# Who is here, who is excused, and who is added on the spot.
EVENINGS = [
    (["Anna", "Béla", "Clara", "Dénes"], ["Erika"], None),
    (["Anna", "Clara", "Erika"], ["Béla"], "Gus Guest"),
    (["Béla", "Clara", "Dénes", "Erika"], [], "Nina New"),
    (["Anna", "Béla", "Dénes", "Nina New"], ["Clara", "Erika"], None),
]


def tick_and_draw(phone, event, number):
    here, excused, added = EVENINGS[number - 1]
    phone.goto(reverse("director:rounds", args=[event.pk]))
    follow(phone, "Tick who is here")
    for name in here:
        phone.get_by_label(name, exact=True).check()
    for name in excused:
        phone.get_by_label(name, exact=True).check()  # By mistake, which the next tick undoes.
        phone.get_by_label(f"Excused: {name}").check()
    if added:
        phone.get_by_text("Add a newcomer or a guest").click()
        phone.get_by_label("Plays as a guest").set_checked("Guest" in added)
        phone.get_by_label("Name", exact=True).fill(added)
        phone.keyboard.press("Enter")
        expect(phone.get_by_label(added, exact=True)).to_be_checked()
    expect(phone.locator(".tally")).to_contain_text(f"Here: {len(here) + bool(added)}")
    check_looks(phone)
    press(phone, f"Draw round {number}")
    expect(phone.get_by_text(f"Round {number} is drawn.")).to_be_visible()
    seats = event.scorecards.filter(round__number=number).values_list("seats__entry", flat=True)
    byes = event.rounds.last().sit_outs.filter(kind="bye").values_list("entry", flat=True)
    names = entry_names(event, public=False)
    assert {names[entry] for entry in (*seats, *byes)} == {*here, added} - {None}


def test_a_keizer_month(phone, open_page, club, director):
    event = factories.make_event(club, "schnapsen", "keizer", MEMBERS)
    log_in(phone, director)
    for number in range(1, 5):
        tick_and_draw(phone, event, number)
        if number == 2:
            press(phone, "Undo round 2")
            follow(phone, "Tick who is here")
            expect(phone.locator(".tally")).to_contain_text("Here: 4 Excused: 1 Absent: 2")
            press(phone, "Draw round 2")
            expect(phone.get_by_text("Round 2 is drawn.")).to_be_visible()
        hand_in_winners(phone, event)

    visitor = open_page(PHONE)
    visitor.goto(event.get_absolute_url())
    check_looks(visitor)
    members, guests = visitor.locator(".standings tbody").all()
    assert members.locator(".rank").all_inner_texts() == list("1234567")
    expect(guests).to_contain_text("Gus Guest")
    rows = (row.locator("th, .lead").all_inner_texts() for row in members.locator("tr").all())
    scores = {name.splitlines()[0]: read_figure(score) for name, score in rows}
    assert list(scores)[-1] == "Fritz"
    follow(visitor, "Keizer scores")
    for name, score in scores.items():
        check_looks(visitor)
        follow(visitor, name)
        expect(visitor.get_by_role("heading", name=name)).to_be_visible()
        assert sum(map(read_figure, visitor.locator("tbody .num").all_inner_texts())) == score
        follow(visitor, "Everyone’s values")
