import pytest
from django.test import Client

from leagues.accounts.services import links
from leagues.models import Role, User
from tests.factories import make_club
from tests.leagues.api.caller import Caller


@pytest.fixture
def founder(owner):
    owner.is_superuser = True
    owner.save()
    return owner


def member(user):
    return f"clubs/club/staff/{user.memberships.get().pk}/"


def test_no_success_is_reported_while_the_first_account_keeps_its_power(client, founder, director):
    Caller(founder).patch(member(director), {"role": "owner"})
    api = Caller(director)
    refusals = (
        api.patch(member(founder), {"role": "scorer"}, status=409),
        api.delete(member(founder), status=409),
    )
    assert {each["code"] for each in refusals} == {"runs_the_installation"}
    client.force_login(director)
    assert "hand that over" in client.post(f"/admin/{member(founder)}", {"action": "remove"}).text
    assert "Runs the installation" in client.get("/admin/clubs/club/staff/").text
    assert founder.memberships.get().role == Role.OWNER


def test_a_founder_hands_over_and_is_left_with_nothing(club, founder, director):
    invitation = links.invite(founder, make_club("other"), Role.OWNER)
    old, new = Caller(founder), Caller(director)
    assert old.delete(f"superusers/{founder.pk}/", status=409)["code"] == "last_superuser"
    assert old.post("superusers/", {"username": "nobody"}, status=400)["field"] == "username"
    old.post("superusers/", {"username": director.username})
    old.delete(f"superusers/{founder.pk}/")
    assert new.get("superusers/")["results"] == [{"id": director.pk, "username": director.username}]
    old.patch(member(director), {"role": "owner"})
    new.delete(member(founder))
    old.get("clubs/club/staff/", status=403)
    old.post("superusers/", {"username": founder.username}, status=403)
    assert links.find(invitation) is None
    assert {"superuser_added", "superuser_removed"} <= {entry.action for entry in club.log.all()}


def test_an_owner_can_neither_take_the_installation_nor_take_it_away(founder, director):
    director.memberships.update(role=Role.OWNER)
    client = Client()
    client.force_login(director)
    assert client.post("/admin/installation/", {"username": director.username}).status_code == 403
    assert client.post(f"/admin/installation/{founder.pk}/dismiss/").status_code == 403
    assert list(User.objects.filter(is_superuser=True)) == [founder]
