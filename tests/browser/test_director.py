from django.urls import reverse
from playwright.sync_api import expect

from leagues.core.actors import COMMAND
from leagues.events.services.events import update_event
from leagues.models import Scorecard
from leagues.players.services.players import add_player
from tests.browser.helpers import follow, log_in, press, scrolls_sideways, serious_faults
from tests.factories import make_event, standings_rows
from tests.leagues.rounds.night import alphabet_wins, seated

NAMES = [
    *("Ágnes Bodnár", "Bence Csík", "Csilla Dévai", "Dénes Erdős", "Emese Fülöp", "Ferenc Gál"),
    *("Gizella Hajdú", "Huba Illés", "Ilona Juhász", "Jenő Kővári", "Klára Lőrincz"),
    *("Lajos Mészáros-Szentgyörgyi", "Márta Nyéki", "Nándor Őri"),
]


def choose(page, label, value):
    if label == "Format":
        page.locator(f"#format-{value}").click()
    else:
        page.get_by_label(label, exact=True).select_option(value)
    expect(page.locator("[aria-busy]")).to_have_count(0)


def check_looks(page):
    assert not scrolls_sideways(page)
    assert serious_faults(page) == []


def start_set_up(page, director, club, name, game, format):
    log_in(page, director)
    page.goto(reverse("director:new_event", args=[club.slug]))
    page.get_by_label("Name of the event").fill(name)
    choose(page, "Game", game)
    choose(page, "Format", format)


def hand_in_winners(page, event):
    """At the desk, the name that sorts first wins each table."""
    for card in event.scorecards.filter(state=Scorecard.State.PLAYING):
        page.goto(reverse("desk:result", args=[card.pk, "winners"]))
        page.locator("form[data-save] label", has_text=min(seated(card))).click()
        page.locator("form[data-save] button.primary").click()
        page.wait_for_url(lambda url: "/result/" not in url)
    follow(page, "Rounds")


def test_a_snapszer_evening_of_fourteen_where_one_comes_late_and_one_leaves(phone, club, director):
    page = phone
    for name in NAMES[:6]:
        add_player(club, name, COMMAND)
    start_set_up(page, director, club, "Tuesday Snapszer", "snapszer", "rotation")
    page.get_by_label("Rounds", exact=True).fill("3")
    press(page, "Tick all")
    page.get_by_label("Type or paste names").fill("\n".join(NAMES[6:13]))
    expect(page.locator("#plan")).to_contain_text("13 players: 3 tables, 3 rounds")
    check_looks(page)
    press(page, "Create the event")
    press(page, "Draw round 1")
    event = club.events.get()
    hand_in_winners(page, event)

    follow(page, "Entries")
    page.get_by_text("Add entries").click()
    page.get_by_label("Type or paste names").fill(NAMES[13])
    press(page, "Add to the event")
    press(page, f"Paid: {NAMES[13]}")
    expect(page.locator("#tally")).to_contain_text("Playing: 14 · Checked in: 0 · Paid: 1")
    check_looks(page)
    follow(page, "Rounds")
    press(page, "Draw round 2")
    assert sorted(each.count("\n") + 1 for each in page.locator(".drawn ol").all_inner_texts()) == [
        4,
        5,
        5,
    ]
    check_looks(page)
    hand_in_winners(page, event)

    follow(page, "Entries")
    follow(page, NAMES[1])
    press(page, "Withdraw")
    check_looks(page)
    follow(page, "Rounds")
    press(page, "Draw round 3")
    expect(page.locator(".drawn ol li")).to_have_count(13)
    expect(page.locator(".drawn")).not_to_contain_text(NAMES[1])
    hand_in_winners(page, event)

    follow(page, "See the final standings")
    expect(page.locator(".standings tbody tr")).to_have_count(14)
    played = {row["name"]: row["played"] for row in standings_rows(event)}
    assert played == dict.fromkeys(NAMES, 3) | {NAMES[1]: 2, NAMES[13]: 2}


def test_a_swiss_schnapsen_stage_feeds_a_knock_out(page, open_page, club, director):
    start_set_up(page, director, club, "Autumn cup", "schnapsen", "swiss")
    page.get_by_label("Type or paste names").fill("\n".join(NAMES[1:10]))
    page.get_by_label("Rounds", exact=True).fill("3")
    expect(page.locator("#plan")).to_contain_text("9 entries: 4 tables of 2, 3 rounds.")
    page.get_by_label("Show the draw and the standings to everyone").check()
    check_looks(page)
    press(page, "Create the event")
    follow(page, "Settings")
    check_looks(page)
    follow(page, "Add a stage")
    page.get_by_label("How many go on to this stage").fill("4")
    expect(page.locator("#plan")).to_contain_text("4 entries: 2 rounds")
    check_looks(page)
    press(page, "Save")

    event = club.events.get()
    follow(page, "Rounds")
    for number in (1, 2, 3):
        press(page, f"Draw round {number}")
        expect(page.get_by_role("heading", name="4 tables still out")).to_be_visible()
        alphabet_wins(event)
        page.reload()
    press(page, "Draw round 4")
    swiss = {row["name"]: row["rank"] for row in standings_rows(event, 1)}
    through = page.locator(".drawn ol li").all_inner_texts()
    assert len(through) == 4
    assert max(swiss[name] for name in through) <= min(swiss[n] for n in swiss if n not in through)
    hand_in_winners(page, event)
    press(page, "Draw next round")
    hand_in_winners(page, event)

    follow(page, "Split shared ranks")
    check_looks(page)
    page.locator("form", has_text="Stage 2").get_by_role("button", name="Draw lots").click()
    expect(page.get_by_role("button", name="Share the rank again")).to_be_visible()
    visitor = open_page()
    visitor.goto(event.get_absolute_url())
    expect(visitor.locator(".standings tbody tr").first).to_contain_text(NAMES[1])
    assert [row["rank"] for row in standings_rows(event)[:4]] == [1, 2, 3, 4]


def test_going_back_to_the_settings_does_not_publish_an_event_made_private(page, director, club):
    event = make_event(club, public=False)
    log_in(page, director)
    page.goto(reverse("director:settings", args=[event.pk]))
    page.get_by_label("Show the draw and the standings to everyone").check()
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    update_event(event, COMMAND, public=False)
    page.go_back()
    page.get_by_label("Venue").fill("The barn")
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    event.refresh_from_db()
    assert (event.public, event.venue) == (False, "The barn")
