"""A question reaches the command, the API and the page, and each can answer it."""

import html
import io
import re
import shlex

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from leagues.transfer.display.exports import results_export
from leagues.transfer.services.imports.target import Target
from leagues.transfer.spreadsheets.writing import as_csv
from tests import factories
from tests.leagues.api.caller import Caller
from tests.leagues.transfer.importing import cards, scores, take_in
from tests.leagues.transfer.spreadsheets.files import workbook
from tests.leagues.transfer.test_api import send

UNCLEAR = b"Nimi,Kevat,Syksy\nAnna,7,2\nBen,3,5\n"
RUNNING = [["Anna", "Ben"], [3, 1], [5, 6], [9, 8], [12, 14]]


def test_the_command_names_the_sheet_and_the_flags_that_answer(club, tmp_path):
    file = tmp_path / "old.xlsx"
    file.write_bytes(workbook(**{"Our nights": RUNNING, "Notes": [["Bring cards"]]}))
    command = ("import_results", str(file), "--club", club.slug, "--event", "old")
    with pytest.raises(CommandError, match="the sheet “Our nights”") as refused:
        call_command(*command)
    yes, no = re.findall(r"^  (--.*)", str(refused.value), re.MULTILINE)
    assert no == "--sheet 'Our nights' --no-running-totals"
    call_command(*command, *shlex.split(yes), stdout=io.StringIO(), stderr=io.StringIO())
    assert scores(club) == {"Anna": (4, 12), "Ben": (4, 14)}


def test_the_api_gives_the_options_that_answer(club, director):
    refused = send(Caller(director), UNCLEAR, event="old")
    assert refused.status_code == 400
    alternatives = refused.json()["error"]["alternatives"]
    right = next(each for each in alternatives if "Row 2: Anna 7, Ben 3" in each["rows"])
    send(Caller(director), UNCLEAR, event="old", **right["options"])
    assert scores(club) == {"Anna": (2, 9), "Ben": (2, 8)}


def test_the_page_is_answered_with_one_button(client, club, director):
    client.force_login(director)
    upload = {"kind": "results", "file": SimpleUploadedFile("old.csv", UNCLEAR)}
    address = client.post(f"/admin/clubs/{club.slug}/sheets/", upload).url
    page = client.get(address).text
    assert 'name="import"' not in page
    answer = re.search(r'name="answer" value="([^"]*match_scores[^"]*)"', page)[1]
    answered = client.post(address, {"answer": html.unescape(answer)}).text
    assert '<option value="match_scores" selected>' in answered
    assert 'name="import"' in answered
    assert client.post(address, {"answer": "[1"}).status_code == 200


@pytest.mark.parametrize("absent", [[1], [0, 1]])
def test_a_download_with_a_walkover_imports_again(club, absent):
    event = factories.make_event(club, names=["Anna", "Ben"])
    entries = sorted(event.entries.values_list("pk", flat=True))
    factories.hand_in(factories.make_table(event), totals=[7, 3])
    factories.hand_in(factories.make_table(event), absent=[entries[side] for side in absent])
    take_in(club, as_csv(*results_export([event])), Target("again"))
    assert cards(club).filter(event__slug="again").last().result == {"absent": absent}
    assert scores(club, "again") == scores(club, event.slug)
