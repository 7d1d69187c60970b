import io
import json
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from games.errors import Refusal
from games.registry import GAMES
from leagues.core.actors import COMMAND
from leagues.core.audience import Audience
from leagues.demo.club import load_demo
from leagues.models import Club
from leagues.ratings.display.published import game_ratings
from leagues.rounds.services import rounds
from leagues.seasons.display.published import season_standings
from leagues.transfer.services.club_file.layout import (
    CLUB_DETAILS,
    FIELDS_LEFT_OUT,
    MODELS_LEFT_OUT,
    SECTIONS,
)
from leagues.transfer.services.club_file.reading import read_club
from leagues.transfer.services.club_file.writing import write_club
from tests import factories
from tests.leagues.transfer.importing import EVENINGS, take_in
from tests.teams import draw_fixtures, make_team_event

SAMPLE = Path(__file__).with_name("club-v1.json")


def written(club):
    file = io.BytesIO()
    write_club(club, file)
    return file.getvalue()


def figures(club):
    """All that is published, without ids."""

    def plain(rows, *names):
        return [[row.get(name) for name in names] for row in rows]

    audience = Audience(club, public=False)
    return (
        {
            event.slug: plain(factories.standings_rows(event), "rank", "name", "played", "metrics")
            for event in club.events.all()
        },
        {
            s.slug: plain(season_standings(audience, s).rows, "rank", "name", "total")
            for s in club.seasons.all()
        },
        {
            key: [{**row, "player": None} for row in game_ratings(audience, game).rows]
            for key, game in GAMES.items()
        },
    )


def test_every_model_is_in_the_file_or_left_out_for_a_reason():
    covered = ["Club", *(section.model.__name__ for section in SECTIONS)]
    covered += " ".join(MODELS_LEFT_OUT.values()).split()
    models = [model.__name__ for model in apps.get_app_config("leagues").get_models()]
    assert sorted(covered) == sorted(models)


def test_every_field_is_in_the_file_or_left_out_by_name():
    assert {"id", "emblem_digest", *CLUB_DETAILS} == {field.name for field in Club._meta.fields}
    for section in SECTIONS:
        meta = section.model._meta
        covered = f"{section.field_names} {FIELDS_LEFT_OUT.get(section.model, '')}".split()
        fields = {field.name for field in (*meta.fields, *meta.many_to_many)} - {"id", "club"}
        assert sorted(covered) == sorted(fields), section.name


def test_every_section_and_field_is_documented():
    page = (Path(__file__).parents[3] / "docs" / "club-file.md").read_text(encoding="utf-8")
    for section in SECTIONS:
        (line,) = (line for line in page.splitlines() if line.startswith(f"| `{section.name}` "))
        assert [name for name in section.field_names.split() if f"`{name}`" not in line] == []


def test_the_stored_file_of_version_one_still_gives_its_standings(club):
    # Another club's rows come first, so that no id equals its number in the file.
    take_in(club, EVENINGS)
    moved = read_club(SAMPLE.read_bytes(), COMMAND)
    standings, seasons, ratings = figures(moved)
    points = [(name, metrics["points"]) for _, name, _, metrics in standings["spring"]]
    assert points == [("Ben", 2), ("Anna", 1.75), ("Dóra", 1), ("Jörg", 1), ("Emil", 0)]
    assert [(rank, name) for rank, name, *_ in standings["cup"]] == [
        (1, "Anna"),
        (2, "Ben"),
        (3, "Jörg"),
        (4, "Dóra"),
    ]
    assert len(seasons["2024"]) == 5
    assert len(ratings["points"]) == 6
    assert [each.slug for each in moved.seasons.filter(quick_play=True)] == ["all-time"]
    assert take_in(moved, EVENINGS).record is None


def test_a_moved_club_writes_the_same_file_and_has_the_same_figures(transactional_db):
    first = read_club(SAMPLE.read_bytes(), COMMAND)
    second = read_club(written(first), COMMAND, "moved")
    assert written(second).replace(b'"moved"', b'"sample"') == written(first)
    assert figures(second) == figures(first)


@pytest.mark.parametrize("format", ["rotation", "round_robin", "knockout", "double_knockout"])
def test_a_running_event_draws_the_same_next_round_after_a_move(club, format):
    event = factories.make_event(club, format=format, names=12)
    for card in factories.draw(event):
        factories.hand_in(card, totals=list(range(card.seats.count())))
    moved = read_club(written(club), COMMAND, "moved").events.get()

    def next_round(event):
        cards = rounds.draw_round(event, 2, COMMAND, seed=1).scorecards.all()
        return [[seat.entry.players.get().name for seat in card.seats.all()] for card in cards]

    assert next_round(moved) == next_round(event)


def test_a_dispute_that_a_file_keeps_on_its_fixture_moves_to_the_scorecard(club):
    draw_fixtures(make_team_event(club, 2))
    content, vouched = json.loads(written(club)), {"disputed_by": 1, "reason": "No"}
    content["fixtures"][0] |= vouched
    moved = read_club(json.dumps(content).encode(), COMMAND, "moved").events.get()
    assert moved.scorecards.matches().values(*vouched).get() == vouched


@pytest.mark.slow
def test_the_demo_club_moves_with_identical_standings_seasons_and_ratings(transactional_db):
    demo = load_demo()
    moved = read_club(written(demo), COMMAND, "moved")
    assert figures(moved) == figures(demo)
    before, after = (json.loads(written(club)) for club in (demo, moved))
    for section in ("events", "entries", "sign_ups", "prizes"):
        assert after[section] == before[section] != []


@pytest.mark.parametrize(
    ("section", "change", "complaint"),
    [
        ("seats", {"entry": 999}, "seats 1: Its “entry” is not in the file"),
        ("seats", {"entry": 4}, "different events"),
        ("seats", {"side": 1}, "same place"),
        ("players", {"name": "x" * 500}, "players 1"),
        ("players", {"name": None}, "players 1"),
        ("players", {"shoe_size": 44}, "no “shoe_size”"),
        ("events", {"date": "soon"}, "events 1"),
        ("events", {"slug": ""}, "events"),
        ("events", {"game": "skat"}, "events “old”"),
        ("stages", {"lineup": 7}, "stages 1"),
        ("deals", {"facts": {"scores": "many"}}, "events “spring”"),
        ("scorecards", {"played_at": "2024-01-05T12:00"}, "no time zone"),
        ("scorecards", {"disputed_by": 9}, "seats"),
        ("seasons", {"rank_points": ["a"]}, "seasons"),
    ],
)
def test_a_faulty_file_is_refused_whole(db, section, change, complaint):
    content = json.loads(SAMPLE.read_bytes())
    content[section][0] |= change
    with pytest.raises(Refusal, match=complaint):
        read_club(json.dumps(content).encode(), COMMAND)
    assert not Club.objects.exists()


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"[]", "not_a_club_file"),
        (b'{"format": "kibitz-club", "version": 1, "club": {"name": null}}', "bad_club_file"),
        (b"[" * 100_000, "not_a_club_file"),
        (b'{"format": "kibitz-club", "version": 1', "not_a_club_file"),
        (b'{"format": "kibitz-club", "version": 2}', "newer_club_file"),
        (b'{"format": "kibitz-club", "version": 1, "club": 3}', "bad_club_file"),
        (b'{"format": "kibitz-club", "version": 1, "players": [1]}', "bad_club_file"),
    ],
    ids=lambda value: str(value)[:60],
)
def test_other_files_are_refused(db, content, code):
    with pytest.raises(Refusal) as caught:
        read_club(content, COMMAND)
    assert caught.value.code == code


def test_the_commands_move_a_club_and_never_overwrite_one(club, owner, tmp_path):
    file = tmp_path / "club.json"
    call_command("export_club", club.slug, file)
    with pytest.raises(CommandError, match="--club"):
        call_command("import_club", file)
    call_command("import_club", file, club="moved", owner=owner.username, stdout=io.StringIO())
    assert owner.memberships.get(club__slug="moved").role == "owner"
