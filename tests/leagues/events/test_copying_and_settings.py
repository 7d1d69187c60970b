import pytest
from django.urls import reverse

from games.rules import alter_rules
from leagues.core.actors import COMMAND
from leagues.events.services import entries, events, stages
from leagues.models import Event
from leagues.players.services.players import add_player
from leagues.rules.services import rule_changes
from tests.factories import make_event
from tests.leagues.pages import OpenPage


@pytest.fixture
def desk(client, director):
    client.force_login(director)
    return client


def copy_of(desk, event, **typed):
    address = reverse("director:new_event", args=[event.club.slug]) + f"?copy={event.pk}"
    form = OpenPage(desk.get(address), "name")
    form.address = address
    form.save(**typed)
    return event.club.events.exclude(pk=event.pk).get()


def test_a_copy_keeps_team_names_and_the_description(club, desk):
    event = make_event(club, "briscola", description="Bring a pen.")
    pair = [add_player(club, name, COMMAND).pk for name in ("Anna", "Ben")]
    entries.add_entry(event, pair, COMMAND, team_name="The Aces")
    copy = copy_of(desk, event)
    assert (copy.description, copy.entries.get().team_name) == ("Bring a pen.", "The Aces")


@pytest.mark.parametrize("game", ["schnapsen", "sixty_six"])
def test_a_copy_keeps_tickets(club, desk, game):
    event = make_event(
        club, "schnapsen", "knockout", ["Anna", "Ben"], format_options={"max_entries": 3}
    )
    entries.add_entry(event, [club.players.get(name="Anna").pk], COMMAND)
    held = copy_of(desk, event, game=game).entries.values_list("players__name", "ticket")
    assert sorted(held) == [("Anna", 1), ("Anna", 2), ("Ben", 1)]


@pytest.mark.parametrize(
    ("typed", "formats"),
    [
        ({"format": "round_robin"}, ["round_robin", "lives", "knockout"]),
        ({"format": "round_robin", "first_stage_only": "on"}, ["round_robin"]),
        ({"game": "snapszer"}, ["swiss", "knockout"]),
    ],
)
def test_later_stages_and_chosen_tie_breaks_outlast_another_format(club, desk, typed, formats):
    event = make_event(club, "schnapsen", "swiss", 8, ranking=["wins", "score"])
    stages.add_stage(event, COMMAND, format="lives", qualifiers=6)
    stages.add_stage(event, COMMAND, format="knockout", qualifiers=4)
    copied = list(copy_of(desk, event, **typed).stages.all())
    assert [stage.format for stage in copied] == formats
    assert copied[0].ranking == ["wins", "score"]


def test_typed_rounds_outlast_another_game_and_the_table_size_follows_it(club, desk):
    event = make_event(club, "snapszer", "swiss", 8, format_options={"rounds": 3})
    copy = copy_of(desk, event, game="schnapsen", **{"snapszer-swiss-rounds": "4"})
    options = copy.stages.get().format_options
    assert (options["rounds"], options["table_size"]) == (4, 2)


def test_the_plan_still_counts_the_names_after_a_refusal(club, desk):
    page = OpenPage(desk.get(reverse("director:new_event", args=[club.slug])), "name")
    refused = page.save(name="Night", game="schnapsen", players="Anna&Bela\nCili").text
    assert "Enter each player separately" in refused
    assert "3 new members join the club: Anna, Bela, Cili." in refused


def test_two_lines_of_points_for_one_table_size_are_refused(club, desk):
    event = make_event(club)
    page = OpenPage(desk.get(reverse("director:settings", args=[event.pk])), "place_points")
    assert "Two lines are for tables of 3." in page.save(place_points="3 1 0\n5 2 0").text
    assert Event.objects.get().points == {}


def saving_first(monkeypatch, module, other_change):
    """Someone else saves after the request has read the event, and before it gets the lock."""
    changing = module.changing

    def overtaken(event):
        monkeypatch.undo()
        other_change(Event.objects.get(pk=event.pk))
        return changing(event)

    monkeypatch.setattr(module, "changing", overtaken)


def test_points_saved_a_moment_earlier_stay(club, desk, monkeypatch):
    page = OpenPage(desk.get(reverse("director:settings", args=[make_event(club).pk])), "win")
    saving_first(monkeypatch, events, lambda e: events.update_event(e, COMMAND, points={"bye": 2}))
    page.save(win="3")
    assert Event.objects.get().points == {"bye": 2, "win": 3, "draw": 0.5, "loss": 0}


def test_rules_saved_a_moment_earlier_stay(club, desk, monkeypatch):
    def longer(event):
        rule_changes.change_rules(event, alter_rules(event.rules, {"wins": 2}), COMMAND)

    event = make_event(club, "schnapsen")
    page = OpenPage(desk.get(reverse("rules:change", args=[event.pk])), "target")
    saving_first(monkeypatch, rule_changes, longer)
    page.save(target="9")
    options = Event.objects.get().options
    assert (options["wins"], options["target"]) == (2, 9)
