import csv
import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from openpyxl import load_workbook

from leagues.models import Club, User
from leagues.models.imports import Upload
from tests import factories
from tests.leagues.transfer.importing import EVENINGS, cards, scores, take_in


@pytest.fixture
def upload(client, club, director):
    client.force_login(director)

    def send(text, kind="results"):
        file = SimpleUploadedFile("old.csv", text.encode())
        return client.post(
            reverse("sheets:index", args=[club.slug]), {"kind": kind, "file": file}
        ).url

    return send


def test_a_preview_saves_nothing_and_importing_twice_counts_once(client, club, upload):
    address = upload(EVENINGS)
    assert "Ready to import: 3 matches" in client.get(address).text
    assert not club.events.exists()
    for _ in range(2):
        assert client.post(address, {"import": "", "event_name": "Old"}).status_code == 302
    assert scores(club) == {"Anna": (3, 6), "Ben": (3, 4)}
    assert not Upload.objects.exists()


def test_the_same_file_again_is_offered_to_the_same_event(client, upload):
    client.post(upload(EVENINGS), {"import": "", "event_name": "Winter league"})
    assert "nothing new" in client.get(upload(EVENINGS)).text


def test_columns_and_names_can_be_remapped(client, club, upload):
    remapped = {"column-C": "ignore", "written": ["Ana", "Ben"], "meant": ["Anna", ""]}
    client.post(upload("Ana,Ben,Beers\n3,1,7"), {"import": "", **remapped})
    assert scores(club) == {"Anna": (1, 3), "Ben": (1, 1)}


def test_a_fault_is_shown_with_what_was_typed(client, club, upload):
    address = upload("Date,Anna,Ben\n1/2/2024,3,1")
    page = client.post(address, {"import": "", "event_name": "Kept"}).text
    assert "Row 2, column A (Date)" in page
    assert 'value="Kept"' in page
    assert not club.events.exists()
    assert "like this: 2, 40-45" in client.post(address, {"import": "", "skip_rows": "x"}).text


@pytest.mark.parametrize("answer", ['{"date_order": "mdy"}', '{"column-A": "ignore"}'])
def test_an_answer_can_be_taken_back(client, upload, answer):
    address = upload("Date,Anna,Ben\n1/2/2024,3,1")
    answered = client.post(address, {"answer": answer})
    assert "Ready to import" in answered.text
    page = client.post(address, json.loads(answer) | {"take_back": answered.context["way_back"]})
    assert "more than one date" in page.text
    assert "Take back" not in page.text


def test_a_list_of_players_is_previewed_and_imported(client, club, upload):
    address = upload("Name\n<b>Anna</b>", "players")
    assert "&lt;b&gt;Anna" in client.get(address).text
    client.post(address, {"import": ""})
    assert club.players.get().name == "<b>Anna</b>"


def test_another_clubs_upload_and_import_are_out_of_reach(client, club, upload):
    address = upload(EVENINGS)
    record = take_in(club, EVENINGS).record
    other = factories.make_club("other")
    client.force_login(factories.make_staff(other))
    assert "Anna" not in client.get(address.replace("/club/", "/other/"), follow=True).text
    assert client.post(reverse("sheets:undo", args=["other", record.pk])).status_code == 404


def test_downloads_hold_the_published_numbers(client, club, director):
    take_in(club, EVENINGS.replace("Anna", "=1+1") + "2024-01-12,1,1")
    event = club.events.get()
    client.force_login(director)
    text = client.get(reverse("sheets:standings", args=[event.pk, "csv"])).content
    assert list(csv.reader(io.StringIO(text.decode("utf-8-sig"))))[1:] == [
        ["1", "'=1+1", "2.5", "7", "4"],
        ["2", "Ben", "1.5", "5", "4"],
    ]
    for route, key, name in (
        ("standings", event.pk, "B2"),
        ("results", event.pk, "E2"),
        ("club_results", club.slug, "E2"),
        ("players", club.slug, "A2"),
    ):
        file = client.get(reverse(f"sheets:{route}", args=[key, "xlsx"])).content
        cell = load_workbook(io.BytesIO(file)).active[name]
        assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert client.get(reverse("sheets:players", args=[club.slug, "pdf"])).status_code == 404


def test_an_owner_downloads_the_club_and_only_a_superuser_imports_one(client, club, owner):
    take_in(club, EVENINGS)
    client.force_login(owner)
    content = client.get(reverse("sheets:club_file", args=[club.slug])).content

    def send(slug):
        file = SimpleUploadedFile("club.json", content)
        return client.post(reverse("sheets:upload_club"), {"file": file, "slug": slug})

    assert send("moved").status_code == 403
    client.force_login(User.objects.create_superuser("root"))
    assert "is taken" in send("").text
    send("moved")
    assert scores(Club.objects.get(slug="moved")) == scores(club)


def test_next_weeks_sheet_needs_no_choices(client, club, upload):
    sheet = "Date,Ana,Ben,Beers\n1/2/2024,3,1,7\n"
    chosen = {"split": "day", "event_name": "Friday", "date_order": "dmy", "column-D": "ignore"}
    client.post(upload(sheet), {"import": "", "written": "Ana", "meant": "Anna", **chosen})
    address = upload(sheet + "8/2/2024,0,2,1\n")
    page = client.get(address).text
    assert "imported before" in page
    assert "counts for Anna" in page
    assert "Row 2, column A" in client.post(address, {"afresh": ""}).text
    client.post(address, {"import": ""})
    assert scores(club, "friday-2024-02-08") == {"Anna": (1, 0), "Ben": (1, 2)}


def test_each_changed_or_vanished_row_is_decided_by_itself(client, club, upload):
    take_in(club, "Date,Anna,Ben\n" + "".join(f"2024-01-1{n},{n},1\n" for n in range(6)))
    ids = list(cards(club).values_list("pk", flat=True))
    address = upload(
        "Date,Anna,Ben\n2024-01-10,0,1\n2024-01-11,1,1\n2024-01-12,2,1\n"
        "2024-01-13,30,1\n2024-01-14,40,1\n"
    )
    page = client.get(address).text
    assert "2 rows have changed" in page
    assert f'name="vanished-{ids[5]}" value="keep" checked' in page
    assert f'name="changed-{ids[4]}" value="apply" checked' in page
    marked = client.post(address, {"apply_all": "changed", f"changed-{ids[3]}": "keep"}).text
    assert f'name="changed-{ids[3]}" value="apply" checked' in marked
    client.post(address, {"import": "", "changed": "apply", f"changed-{ids[4]}": "keep"})
    assert scores(club)["Anna"] == (6, 0 + 1 + 2 + 30 + 4 + 5)


def test_a_preview_from_before_another_import_is_shown_again(client, club, upload):
    first, second = upload(EVENINGS), upload(EVENINGS)
    seen = client.get(second).context["form"].imports_seen
    pressed = {"import": "", "seen": seen, "source": "", "event": "", "event_name": "Old"}
    client.post(first, pressed)
    page = client.post(second, pressed | {"vanished": "apply"})
    assert "since you looked" in page.text
    assert "nothing new" in page.text
    assert page.context["form"].target().vanished is None
    assert club.events.count() == 1
