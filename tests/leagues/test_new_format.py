"""A format is one module and one line: pages, services and the API follow what it declares."""

import re

import pytest
from django.urls import reverse

from games.fields import Whole
from games.messages import say, term
from leagues.core.records import load_event
from scoring.formats.base import Draw, Format, Pairing
from scoring.formats.registry import FORMATS
from tests.factories import hand_in
from tests.leagues.pages import OpenPage
from tests.processes import ROOT


class Neighbours(Format):
    key = "neighbours"
    name = term("Neighbours")
    summary = term("Each plays the next in the list.")
    allows_resting = False
    changeable_options = ("laps",)

    def options(self, game):
        return (Whole("laps", term("Laps"), 1, 9, default=1),)

    def describe(self, rules, options, entries):
        return [say("laps", "Laps to play: %(laps)s.", laps=options["laps"])]

    def seeding(self, options, *, is_first):
        return "entry_order"

    def draw(self, stage):
        ids = self.due(stage)
        return Draw(tuple(map(Pairing, zip(ids[::2], ids[1::2], strict=True))))

    def is_over(self, stage):
        return len(stage.rounds) == stage.options["laps"] and stage.rounds[-1].is_complete


def test_a_new_format_runs_an_event_from_set_up_to_the_end(client, director, club, monkeypatch):
    monkeypatch.setitem(FORMATS, "neighbours", Neighbours())
    client.force_login(director)
    chosen = {"name": "Cup", "date": "2026-03-01", "game": "points", "format": "neighbours"}
    address = reverse("director:new_event", args=[club.slug])
    page = client.post(address, chosen | {"players": "A\nB\nC\nD"}, follow=True)
    assert "Laps to play: 1." in page.text
    event = club.events.get()
    a, b, c, d = event.entries.values_list("pk", flat=True)
    assert "Sits out" not in client.get(reverse("director:entry", args=[event.pk, a])).text

    client.post(reverse("director:draw", args=[event.pk]), {"number": 1})
    assert [table.entries for table in load_event(event).tables] == [(a, b), (c, d)]
    for card in event.scorecards.all():
        hand_in(card, totals=[1, 0])
    assert load_event(event).is_over
    stage = client.get(reverse("director:stage", args=[event.pk, 1]))
    OpenPage(stage, "name").save(**{"neighbours-laps": 2})
    assert not load_event(event).is_over


@pytest.mark.parametrize("folder", ["leagues", "templates"])
def test_the_app_asks_for_no_format_by_name(folder):
    keys = "|".join(FORMATS)
    by_name = re.compile(
        rf'format[\w.]*\s*(=|==|!=|in)\s*\(?"({keys})"|BracketFormat|"max_entries"\]'
    )
    sources = [path for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".html")]
    assert len(sources) > 100
    assert [path for path in sources if by_name.search(path.read_text("utf-8"))] == []
