import pytest
from playwright.sync_api import expect

from leagues.core.actors import COMMAND
from leagues.events.services import entries
from leagues.models import Upload
from tests.browser.helpers import log_in, press, scrolls_sideways, serious_faults
from tests.factories import make_event

pytestmark = pytest.mark.slow


def test_a_director_edits_and_keeps_the_texts_that_name_a_member(club, director, phone):
    names = ["Karl Maier", "Karl Huber"]
    event = make_event(club, names=names, slug="karl-maier", name="Karl Maiers Geburtstagsturnier")
    make_event(club, slug="herbst", name="Karl Huber Memorial", venue="Gasthaus Maier")
    entries.update_entry(event.entries.first(), COMMAND, team_name="Karls Asse")
    Upload.objects.create(club=club, file_name="Herbst 2024.xlsx", data=b"")
    log_in(phone, director)
    phone.goto(f"/admin/clubs/club/players/{club.players.get(name=names[0]).pk}/forget/")

    def card(text):
        return phone.get_by_role("group").filter(has_text=text)

    expect(card("another member").get_by_role("textbox")).to_be_hidden()
    card("Karl Maiers").first.get_by_role("textbox").fill("Geburtstagsturnier")
    card("Gasthaus").get_by_label("Keep it").check()
    card("karl-maier").get_by_role("textbox").fill("herbst")
    press(phone, "Erase the name for good")
    expect(card("karl-maier")).to_contain_text("is taken")
    assert (scrolls_sideways(phone), serious_faults(phone)) == (False, [])

    card("karl-maier").get_by_role("textbox").fill("geburtstag")
    phone.keyboard.press("Enter")  # It must not erase anything.
    press(phone, "Erase the name for good")
    expect(phone.get_by_text("were kept: “Gasthaus Maier”")).to_be_visible()
    event.refresh_from_db()
    assert (event.name, event.slug) == ("Geburtstagsturnier", "geburtstag")
