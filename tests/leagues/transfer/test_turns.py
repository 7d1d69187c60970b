"""Imports of many transactions. Progress is reported between them, which is when readers look."""

import re
from datetime import timedelta

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.db import connection
from django.utils import timezone

from leagues.core import publishing, turns
from leagues.core.access import clubs_of
from leagues.core.actors import COMMAND
from leagues.core.start_numbers import start_numbers
from leagues.events.services import entries, events
from leagues.models import Club, Entry, Event, Import, Player, Scorecard, SheetKind, SignUp, User
from leagues.models.imports import Backstage
from leagues.personal.services import links
from leagues.players.services import merging, players
from leagues.transfer.services.imports import backstage, undoing
from leagues.transfer.services.imports.planning import Target
from leagues.transfer.services.imports.spreadsheets import import_spreadsheet, open_spreadsheet
from leagues.transfer.services.imports.undoing import undo_import
from leagues.transfer.services.imports.watching import Phase, Watcher
from leagues.transfer.spreadsheets.choices import Choices
from tests import factories
from tests.leagues.access.test_every_route import Walker, text_of
from tests.leagues.access.world import build_world
from tests.leagues.transfer.importing import EVENINGS, scores, take_in

LATER = "Date,Anna,Ben,Cy\n2025-02-07,5,,1\n2025-02-14,,2,4\n"
# Tokens against forgery, keys against repeats, and times.
CHANGING = re.compile(r"[\w-]{22,}|\d\d:?\d\d:?\d\d(\.\d+)?|\d+:\d\d|content-length': '\d+")
BOTH = {"Anna": (4, 11), "Ben": (4, 6), "Cy": (2, 5)}


class Killed(BaseException):
    """Nothing catches it, so nothing is cleared up."""


@pytest.fixture
def short_turns(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0)
    monkeypatch.setattr(turns, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(turns, "POLL_SECONDS", 0)


def take_in_watched(club, sheet, progress, target=None):
    opened = open_spreadsheet(SheetKind.RESULTS, sheet.encode(), "later.csv", Choices())
    return import_spreadsheet(club, opened, target or Target("old"), COMMAND, progress=progress)


def once_written(action):
    """Acts once, when every match is written and none is on show."""
    waiting = [action]
    return lambda done, total: done == total and waiting and waiting.pop()()


def kill(*_):
    raise Killed


def has_leftovers():
    return Club._base_manager.filter(pk__lt=0).exists()


def on_show(club):
    return (
        list(Club.objects.values_list("slug")),
        list(Event.objects.values_list("slug", "version")),
        list(Import.objects.values_list("pk")),
        list(club.players.values_list("name")),
        club.log.count(),
        Entry.objects.filter(event__club=club).count(),
        Scorecard.objects.filter(event__club=club).count(),
        publishing.due(Event),
    )


@pytest.mark.parametrize("target", [Target("old"), Target("new"), Target("new", split="day")])
def test_nothing_shows_until_all_of_it_does(club, short_turns, target):
    take_in(club, EVENINGS)
    before, seen = on_show(club), []

    def look(done, total):
        assert not connection.in_atomic_block
        seen.append(on_show(club))

    take_in_watched(club, LATER, look, target)
    assert len(seen) > 3
    assert seen[:-1] == [before] * (len(seen) - 1)
    assert Scorecard.objects.filter(event__club=club).count() == 5
    assert not any(event.stale for event in club.events.all())
    assert not has_leftovers()


def test_a_small_import_is_one_transaction(club, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 3600)
    calls = []
    take_in_watched(club, EVENINGS, lambda *counts: calls.append(counts))
    assert calls == [(3, 3)]


def test_progress_passes_every_phase_and_the_runner_is_spared_the_ranking(club, short_turns):
    begun = {}

    class Noting(Watcher):
        def begin(self, phase):
            super().begin(phase)
            begun[phase] = publishing.due(Event)

    watcher = Noting()
    take_in_watched(club, EVENINGS, watcher)
    assert begun == {phase: [] for phase in Phase if phase}
    assert watcher.percent == 100


def test_rounds_follow_a_table_that_was_played_meanwhile(club, short_turns):
    take_in(club, EVENINGS)
    event = events.reopen_event(club.events.get(), COMMAND)
    play = once_written(lambda: factories.hand_in(factories.make_table(event), totals=[0, 0]))
    record = take_in_watched(club, LATER, play).record
    assert scores(club) == {"Anna": (5, 11), "Ben": (5, 6), "Cy": (2, 5)}
    numbers = list(event.rounds.values_list("number", flat=True))
    assert numbers == list(range(1, len(numbers) + 1))
    undo_import(record, COMMAND)
    assert scores(club) == {"Anna": (4, 6), "Ben": (4, 4)}


def test_a_player_can_be_deleted_meanwhile_and_the_import_starts_again(club, short_turns):
    anna = players.add_player(club, "Anna", COMMAND)
    delete = once_written(lambda: players.delete_player(anna, COMMAND))
    assert take_in_watched(club, EVENINGS, delete).players == 2
    assert scores(club) == {"Anna": (3, 6), "Ben": (3, 4)}
    assert not has_leftovers()


def test_a_player_who_goes_before_being_entered_starts_it_again_too(club, short_turns):
    waiting = [players.add_player(club, "Anna", COMMAND)]
    take_in_watched(club, EVENINGS, lambda *_: waiting and waiting.pop().delete())
    assert scores(club) == {"Anna": (3, 6), "Ben": (3, 4)}


def test_an_entry_with_only_unseen_matches_can_be_removed(club, short_turns):
    event = factories.make_event(club, slug="old", names=["Anna", "Ben"])
    remove = once_written(lambda: entries.remove_entry(event.entries.first(), COMMAND))
    take_in_watched(club, EVENINGS, remove)
    assert scores(club) == {"Anna": (3, 6), "Ben": (3, 4)}


def test_merging_knows_nothing_of_unseen_matches(club, short_turns):
    anna, ben = (players.add_player(club, name, COMMAND) for name in ("Anna", "Ben"))
    with pytest.raises(Killed):
        take_in_watched(club, EVENINGS, once_written(kill))
    merging.merge_players(anna, ben, COMMAND)
    assert list(club.players.all()) == [anna]


def test_a_failure_midway_clears_what_was_written(club, short_turns):
    with pytest.raises(ZeroDivisionError):
        take_in_watched(club, EVENINGS, once_written(lambda: 1 / 0))
    assert not any(model._base_manager.exists() for model in (Scorecard, Event, Player, Import))


def test_what_a_killed_import_left_is_cleared_once_it_has_long_been_silent(club, short_turns):
    take_in(club, EVENINGS)
    with pytest.raises(Killed):
        take_in_watched(club, LATER, once_written(kill))
    assert list(clubs_of(User.objects.create_superuser("root"))) == [club]
    backstage.clear_abandoned()
    assert has_leftovers()
    Backstage.objects.update(touched_at=timezone.now() - timedelta(minutes=3))
    take_in(club, LATER)
    assert scores(club) == BOTH
    assert not has_leftovers()


def test_an_import_that_was_taken_for_dead_starts_again(club, short_turns):
    def sleep_long():
        Backstage.objects.update(touched_at=timezone.now() - timedelta(hours=1))
        backstage.clear_abandoned()

    take_in_watched(club, EVENINGS, once_written(sleep_long))
    assert scores(club) == {"Anna": (3, 6), "Ben": (3, 4)}


@pytest.mark.parametrize("target", [Target("old"), Target("new", split="day")])
def test_an_undo_is_whole_before_anything_is_cleared(club, short_turns, monkeypatch, target):
    take_in(club, EVENINGS)
    record = take_in_watched(club, LATER, Watcher(), target).record
    monkeypatch.setattr(backstage, "delete_rows", kill)
    with pytest.raises(Killed):
        undo_import(record, COMMAND)
    assert [event.slug for event in club.events.all()] == ["old"]
    assert Scorecard.objects.filter(event__club=club).count() == 3
    assert [player.name for player in club.players.all()] == ["Anna", "Ben"]
    with pytest.raises(ObjectDoesNotExist):
        Import.objects.get(pk=record.pk)


def test_an_undo_ends_although_play_keeps_overtaking_it(club, monkeypatch):
    record = take_in(club, EVENINGS).record
    event = events.reopen_event(club.events.get(), COMMAND)
    undo = undoing._undo

    def after_a_match(*arguments):
        factories.hand_in(factories.make_table(event), totals=[2, 1])
        undo(*arguments)

    monkeypatch.setattr(undoing, "_undo", after_a_match)
    undo_import(record, COMMAND)
    assert scores(club) == {"Anna": (3, 6), "Ben": (3, 3)}


def test_undoing_leaves_later_entries_their_start_numbers(club):
    event = factories.make_event(club, slug="old", names=["Zoe"])
    record = take_in(club, EVENINGS).record
    late = entries.add_entry(event, [players.add_player(club, "Yves", COMMAND).pk], COMMAND)
    undo_import(record, COMMAND)
    assert start_numbers(event.pk) == {event.entries.first().pk: 1, late.pk: 4}


def test_undoing_keeps_players_who_have_since_become_more_than_a_name(club):
    names = ["Hidden", "Forgotten", "Linked", "Keen", "Plain"]
    record = take_in(club, f"{','.join(names)}\n1,2,3,4,5").record
    hidden, forgotten, linked, keen, _ = (club.players.get(name=name) for name in names)
    players.save_player(hidden, COMMAND, {"hidden": True})
    Player.objects.filter(pk=forgotten.pk).update(forgotten=True)
    links.issue([linked], COMMAND)
    SignUp.objects.create(event=factories.make_event(club), player=keen, state="waiting")
    undo_import(record, COMMAND)
    assert set(club.players.all()) == {hidden, forgotten, linked, keen}
    take_in(club, "Hidden,Plain\n1,2")
    assert club.players.get(name="Hidden").hidden


def test_a_later_import_inherits_the_players_it_uses_in_another_event(club):
    first = take_in(club, EVENINGS).record
    second = take_in(club, LATER, Target("new")).record
    undo_import(first, COMMAND)
    assert undoing.imports_of(club).get().player_count == 3
    undo_import(second, COMMAND)
    assert not Player.objects.exists()


@pytest.mark.slow
def test_no_route_shows_anything_of_imports_in_mid_course(club, short_turns):
    world = build_world(club)
    event = factories.make_event(club, slug="old", names=["Ada", "Bo"], fee=5)
    ada = club.players.get(name="Ada")
    walkers = [Walker(User.objects.create_superuser("root")), Walker(player=ada)]
    aim = {"slug:event": ["old"], "id:event": [event.pk], "player": [ada.pk]}
    # Also the ids that each import's first event and scorecard are about to get.
    aim["id:event"] += [event.pk + 1, event.pk + 2]
    aim["scorecard"] = [Scorecard.objects.latest("pk").pk + step for step in (1, 3)]
    world.values |= {"old": world.values["public"] | aim, "game": ["points"]}

    def everything():
        return {
            (number, address): (response.status_code, CHANGING.sub("", text_of(response)))
            for number, walker in enumerate(walkers)
            for _, _, address, response in walker.walk(world.aimed_at("old"), ["get"])
            if not address.endswith(("/schema/", "/tokens/", "/account/"))
        }

    before = everything()
    sheet = "Date,Ada,Bo,Newcomer\n2025-02-07,5,2,1\n2025-02-14,1,2,4\n"
    for slug in ("old", "new"):
        with pytest.raises(Killed):
            take_in_watched(club, sheet, once_written(kill), Target(slug))
    assert Scorecard.objects.filter(pk__in=aim["scorecard"], event__club__lt=0).count() == 2
    after = everything()
    assert [key for key in before if before[key] != after[key]] == []
