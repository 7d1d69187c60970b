import pytest
from django.urls import reverse

from tests.leagues.ratings.past import evening, season_rows

FORM = {"name": "Winter 2024", "basis": "rank", "least_events": 0, "public": "on"}


@pytest.fixture
def new_season(client, director):
    client.force_login(director)
    return lambda **fields: client.post(reverse("history:new_season", args=["club"]), FORM | fields)


@pytest.mark.parametrize(
    ("typed", "points"),
    [("10 7 5", [10, 7, 5]), ("10, 7, 5", [10, 7, 5]), ("10,7,5", [10, 7, 5]), ("9 7,5", [9, 7.5])],
)
def test_points_by_rank_are_read_as_people_type_them(club, new_season, typed, points):
    new_season(rank_points=typed)
    assert club.seasons.get(slug="winter-2024").rank_points == points


@pytest.mark.parametrize(
    ("fields", "wrong"),
    [
        ({"starts": "2024-02-01", "ends": "2024-01-01"}, "ends"),
        ({"rank_points": "ten"}, "rank_points"),
        ({"best": 0}, "best"),
        ({"slug": "all-time", "starts": "2024-02-01"}, "slug"),
    ],
)
def test_an_impossible_season_is_refused_beside_the_field(club, new_season, fields, wrong):
    assert list(new_season(**fields).context["form"].errors) == [wrong]
    assert not club.seasons.exists()


def test_a_second_season_of_the_same_name_is_refused(new_season):
    new_season()
    assert "is taken" in new_season().text


def test_staff_choose_and_weigh_events(club, client, new_season):
    first, second = (evening(club, slug, [[2, 1]]) for slug in ("first", "second"))
    choosing = new_season(chosen_only="on").url
    client.post(choosing, {str(first.pk): "1.5", str(second.pk): ""})
    assert season_rows(club.seasons.get(slug="winter-2024"))[0] == (1, "Ann", 150)


def test_the_all_time_table_cannot_be_deleted(club, client, new_season):
    evening(club, "night", [[2, 1]])
    new_season()
    for season in club.seasons.all():
        client.post(reverse("history:delete_season", args=["club", season.slug]))
    assert [season.slug for season in club.seasons.all()] == ["all-time"]
