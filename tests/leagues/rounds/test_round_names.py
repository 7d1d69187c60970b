import pytest
from django.urls import reverse

from leagues.core.actors import COMMAND
from leagues.events.services import stages
from tests.factories import draw, make_event
from tests.leagues.rounds.night import ids, play_rounds

pytestmark = pytest.mark.slow


def round_names(event):
    return [str(round_) for round_ in event.rounds.all()]


def test_a_knock_out_after_a_league_counts_on_and_then_names_its_rounds(club):
    event = make_event(club, format="swiss", names=9, format_options={"rounds": 1})
    stages.add_stage(event, COMMAND, format="knockout", qualifiers=9)
    play_rounds(event, 5)
    assert round_names(event) == ["Round 1", "Round 2", "Quarter-finals", "Semi-finals", "Final"]


def test_a_second_final_that_is_not_needed_leaves_its_number_to_the_next_stage(club):
    event = make_event(club, format="double_knockout", names=2)
    stages.add_stage(event, COMMAND, format="round_robin", qualifiers=2)
    play_rounds(event, 3)
    assert round_names(event) == ["Round 1", "Final", "Round 3"]


def test_pages_paper_and_the_api_call_the_final_and_the_match_beside_it_by_name(
    club, director, client
):
    options = {"seeding": "entry_order", "third_place": True}
    event = make_event(club, format="knockout", names=list("ABCD"), format_options=options)
    play_rounds(event, 1)
    final, third = draw(event)
    client.force_login(director)
    public = event.get_absolute_url()
    finalist, beaten = ids(event, "AD")
    both = ("Final", "Third place")
    for address, expected in {
        reverse("director:rounds", args=[event.pk]): both,
        reverse("desk:event", args=[event.pk]): both,
        reverse("paper:slips", args=[event.pk]): both,
        reverse("paper:tables", args=[event.pk]): both,
        reverse("desk:sheet", args=[final.pk]): ["Final"],
        reverse("desk:sheet", args=[third.pk]): ["Third place"],
        reverse("director:entry", args=[event.pk, finalist]): ["Final, table 1"],
        reverse("public:projector", args=[club.slug, event.slug]): both,
        public: ["Final, table 1", "Third place, table 2"],
        f"{public}rounds/2/": both,
        f"{public}entries/{beaten}/": ["Semi-finals", "Third place"],
        f"{public}scorecards/{final.pk}/": ["Final"],
        f"/api/v1/clubs/{club.slug}/events/{event.slug}/rounds/": ["Semi-finals", "Final"],
    }.items():
        text = client.get(address).text
        assert all(name in text for name in expected) and "Round 2" not in text, address
