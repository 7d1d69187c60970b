from random import Random

import pytest
from django.db import transaction
from django.urls import reverse

from games.rules import resolve_rules
from leagues.core.actors import COMMAND
from leagues.core.records import load_event
from leagues.demo.club import DemoClub
from leagues.demo.programme import Evening
from leagues.rules.services.rule_changes import change_rules
from tests.factories import make_staff, standings_rows


@pytest.mark.parametrize(
    ("format", "play_off", "change"),
    [
        ("swiss", 2, {"target": None, "deals": 2}),
        ("knockout", 0, {"wins": 2, "target": 2}),
        ("double_knockout", 0, {"target": 3}),
        ("lives", 0, {"target": None, "deals": 2}),
    ],
)
def test_the_preview_is_what_comes_true(client, club, format, play_off, change):
    demo = DemoClub(club, Random(5))
    fixture = Evening("cup", "Cup", -1, "schnapsen", format, 5, play_off=play_off)
    with transaction.atomic():
        demo.enrol()
        event = demo.hold(fixture)
    rules = resolve_rules("schnapsen", None, event.options | change)
    ranks = {row["entry"]: row["rank"] for row in standings_rows(event)}
    typed = {name: value for name, value in rules.options.items() if value is not None}
    client.force_login(make_staff(club))
    page = client.post(reverse("rules:change", args=[event.pk]), typed | {"preset": "classic"})
    preview = page.context["preview"]

    change_rules(event, rules, COMMAND, confirm=preview.fingerprint)

    ranks |= {move.entry: move.after for move in preview.ranks}
    assert {row["entry"]: row["rank"] for row in standings_rows(event)} == ranks
    tables = load_event(event).tables
    assert all((table.state == "finished") == table.counts for table in tables)
    voided = set(event.scorecards.filter(state="void").values_list("pk", flat=True))
    assert voided == {each.key for each in preview.consequences.voided}
