import threading

from django.urls import reverse
from playwright.sync_api import expect

from leagues.transfer.pages import importing
from leagues.transfer.services.imports import spreadsheets
from tests.browser.helpers import log_in, press, scrolls_sideways, serious_faults
from tests.leagues.transfer.importing import EVENINGS


def test_a_large_import_shows_its_progress_and_then_its_standings(
    phone, club, director, monkeypatch
):
    may_go_on, real = threading.Event(), spreadsheets.import_spreadsheet

    def slowly(*arguments, **more):
        may_go_on.wait(60)
        return real(*arguments, **more)

    monkeypatch.setattr(importing, "MOST_BYTES_WHILE_WAITING", 0)
    monkeypatch.setattr(spreadsheets, "import_spreadsheet", slowly)
    log_in(phone, director)
    phone.goto(reverse("sheets:index", args=[club.slug]))
    file = {"name": "old.csv", "mimeType": "text/csv", "buffer": EVENINGS.encode()}
    phone.set_input_files("[name=file]", file)
    press(phone, "Show a preview")
    phone.locator("[name=import]").first.click()
    expect(phone.get_by_role("progressbar")).to_be_visible()
    assert not scrolls_sideways(phone)
    may_go_on.set()
    expect(phone.get_by_text("Imported: 3 matches, 2 new players.")).to_be_visible(timeout=20_000)
    assert not serious_faults(phone)
