from leagues.models import Membership, Role
from tests.factories import make_club
from tests.leagues.api.caller import Caller


def link_route(user):
    return f"clubs/club/staff/{user.memberships.get(club__slug='club').pk}/password-link/"


def test_an_owner_makes_a_link_for_a_new_password(api, director, scorer, client):
    Caller(director).post(link_route(scorer), status=403)
    first, second = (api.post(link_route(scorer), status=201)["url"] for _ in range(2))
    assert scorer.username in client.get(second).text
    assert scorer.username not in client.get(first).text


def test_no_link_is_made_for_an_account_that_serves_another_club(api, scorer):
    Membership.objects.create(club=make_club("rival"), user=scorer, role=Role.OWNER)
    assert api.post(link_route(scorer), status=409)["code"] == "account_serves_elsewhere"
