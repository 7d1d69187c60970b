"""Pressing Import on a file that is too large to wait for."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from leagues.models import Upload
from leagues.models.imports import ImportRun
from leagues.transfer.pages import importing
from leagues.transfer.services.imports import runs
from tests.leagues.transfer.importing import EVENINGS, scores

PRESS = {"import": "", "event_name": "Old", "allow_repeats": "on"}
TOTALS = {"Anna": (3, 6), "Ben": (3, 4)}


@pytest.fixture
def started(monkeypatch):
    """What would run in the background, to be run when the test chooses."""
    waiting = []
    monkeypatch.setattr(importing, "MOST_BYTES_WHILE_WAITING", 0)
    monkeypatch.setattr(
        runs, "run_in_background", lambda *job: waiting.append(lambda: runs._run_alone(*job))
    )
    return waiting


@pytest.fixture
def preview(client, club, director):
    client.force_login(director)
    file = SimpleUploadedFile("old.csv", EVENINGS.encode())
    index = reverse("sheets:index", args=[club.slug])
    return client.post(index, {"kind": "results", "file": file}).url


def fall_silent():
    ImportRun.objects.update(touched_at=timezone.now() - timedelta(minutes=1))


def test_two_presses_watch_one_import_to_its_end(client, club, preview, started):
    progress = client.post(preview, PRESS).url
    assert client.post(preview, PRESS).url == progress
    page = client.get(progress)
    assert "Reading the file" in page.text
    assert page["Refresh"]
    assert progress in client.get(reverse("sheets:index", args=[club.slug])).text
    (work,) = started
    work()
    assert "Imported: 3 matches, 2 new players." in client.get(progress, follow=True).text
    assert scores(club) == TOTALS
    assert not Upload.objects.exists()
    assert ImportRun.objects.get().posted == []


def test_a_refusal_leads_back_to_the_preview_with_what_was_typed(client, club, preview, started):
    progress = client.post(preview, PRESS | {"split": "day", "column-A": "ignore"}).url
    started.pop()()
    page = client.get(progress).text
    assert "The sheet has no dates to split it by." in page
    assert 'name="event_name" value="Old"' in page
    client.post(preview, PRESS)
    started.pop()()
    assert scores(club) == TOTALS


def test_one_that_was_given_up_for_dead_does_not_double_its_retry(client, club, preview, started):
    progress = client.post(preview, PRESS).url
    fall_silent()
    assert "The import was interrupted" in client.get(progress).text
    client.post(preview, PRESS)
    for work in started:
        work()
    assert len(started) == 2
    assert scores(club) == TOTALS
    assert "Imported: 3 matches" in client.get(progress, follow=True).text


def test_one_that_died_after_saving_counts_as_imported(client, preview, started):
    progress = client.post(preview, PRESS).url
    started.pop()()
    ImportRun.objects.update(has_ended=False)
    fall_silent()
    assert "Imported: 3 matches" in client.get(progress, follow=True).text
