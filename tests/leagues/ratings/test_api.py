import sys

from django.urls import resolve

from tests.factories import add_deal, make_event, make_table
from tests.leagues.api.caller import Caller
from tests.leagues.ratings.past import evening

CLUB = "clubs/club/"


def has_shape(answer, route):
    """Whether the answer holds just what the schema promises."""
    view = resolve(f"/api/v1/{CLUB}{route}").func.cls
    shape = getattr(sys.modules[view.__module__], view.__name__.removesuffix("View"))
    return dict(shape(answer).data) == answer


def test_a_director_creates_changes_and_deletes_a_season(club, director):
    evening(club, "night", [[2, 1]])
    api = Caller(director)
    weights = [{"event": "night", "weight": 1.5}]
    body = {"slug": "cup", "name": "Cup", "rank_points": [10, 4], "weights": weights}
    assert api.post(CLUB + "seasons/", body, status=201)["weights"] == weights
    assert api.post(CLUB + "seasons/", body, status=409)["code"] == "slug_taken"
    table = api.get(CLUB + "seasons/cup/standings/")
    assert [(row["name"], row["total"]) for row in table["rows"]] == [("Ann", 15), ("Bea", 6)]
    assert has_shape(table, "seasons/cup/standings/")
    unknown = {"weights": [{"event": "other", "weight": 1}]}
    assert api.patch(CLUB + "seasons/cup/", unknown, status=400)["field"] == "weights"
    api.patch(CLUB + "seasons/cup/", {"least_events": 2})
    assert api.get(CLUB + "seasons/cup/standings/")["rows"][0]["rank"] is None
    api.delete(CLUB + "seasons/cup/", status=204)
    assert [each["slug"] for each in api.get(CLUB + "seasons/")["results"]] == ["all-time"]


def test_outsiders_get_figures_from_public_events_and_staff_from_all(club, director):
    evening(club, "open", [[2, 1]])
    evening(club, "secret", [[1, 2, 3]], public=False)
    staff, visitor = Caller(director), Caller()
    staff.patch(CLUB + "seasons/all-time/", {"weights": [{"event": "secret", "weight": 2}]})
    ann, _, cy = club.players.all()
    routes = ["seasons/", "seasons/all-time/standings/", "ratings/points/"]
    for route in [*routes, f"players/{ann.pk}/history/"]:
        assert "secret" in str(staff.get(CLUB + route))
        assert "secret" not in str(visitor.get(CLUB + route))
    assert visitor.get(CLUB + "ratings/")["results"][0]["matches"] == 1
    assert has_shape(staff.get(CLUB + "ratings/points/"), "ratings/points/")
    visitor.get(f"{CLUB}players/{cy.pk}/history/", status=404)


def test_a_snapszer_players_history_names_their_best_partner(club):
    event = make_event(club, "snapszer", names=["Ann", "Bea", "Cy", "Dee"], options={"target": 8})
    deal = {"caller": 0, "partner": 2, "ending": "claim", "won": True, "band": "under_33"}
    card = make_table(event)
    for facts in (deal, deal, deal | {"partner": 1, "kontra": 1}):
        add_deal(card, facts)
    [career] = Caller().get(f"{CLUB}players/{club.players.first().pk}/history/")["games"]
    assert (career["game"], career["wins"], career["best_partner"]["name"]) == ("snapszer", 1, "Cy")
    assert career["statistics"][0]["value"] == 3


def test_a_director_merges_hides_and_forgets_and_a_scorer_cannot(club, director, scorer):
    evening(club, "one", [[2, 1]])
    evening(club, "two", [[2, 1]], ["Anne", "Bea"])
    ann, anne, _ = club.players.all()
    player, api = f"{CLUB}players/{ann.pk}/", Caller(director)
    Caller(scorer).post(player + "forget/", status=403)
    api.post(player + "merge/", {"duplicate": anne.pk})
    assert api.get(player + "history/")["games"][0]["matches"] == 2
    api.patch(player, {"hidden": True})
    assert Caller().get(player + "history/")["name"] == f"Player {ann.pk}"
    assert api.post(player + "forget/")["name"] == f"Player {ann.pk}"
