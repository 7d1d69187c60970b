import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.errors import Conflict
from leagues.accounts.services import links, tokens
from leagues.models import Club, Membership, Role, User
from leagues.models.accounts import OneTimeLink
from tests.factories import make_club, make_staff
from tests.leagues.api.caller import Caller

NEW = "quite another phrase"
ACCOUNT = {"username": "newcomer", "password1": NEW, "password2": NEW}
NEW_PASSWORD = {"new_password1": NEW, "new_password2": NEW}


def link_on(response):
    return re.search(r"/account/\w{32}/", response.text)[0]


def password_page(client, by, account, club):
    client.force_login(by)
    member = account.memberships.get(club=club)
    address = f"/admin/clubs/{club.slug}/staff/{member.pk}/"
    return client.post(address, {"action": "password"}, follow=True)


def test_the_first_account_gets_its_club_and_goes_on_to_the_first_event(client, transactional_db):
    link, spare = (f"/account/{links.for_setup()}/" for _ in range(2))
    form = {**ACCOUNT, "name": "Großer Kartenkör", "time_zone": "Europe/Vienna"}
    assert "too short" in client.post(link, form | {"password1": "a", "password2": "a"}).text
    assert client.post(link, form).url.startswith("/admin/clubs/grosser-kartenkor/")
    member = Membership.objects.get()
    assert (member.role, member.user.is_superuser) == (Role.OWNER, True)
    assert Club.objects.get().time_zone == "Europe/Vienna"
    assert {Client().get(link).status_code, Client().get(spare).status_code} == {404}


def test_a_set_up_link_dies_when_a_superuser_is_made_another_way(db):
    secret = links.for_setup()
    User.objects.create_superuser("ann")
    assert links.find(secret) is None


def test_an_invitation_works_once_and_gives_its_role(client, club, owner):
    client.force_login(owner)
    link = link_on(client.post("/admin/clubs/club/staff/", {"role": "director"}, follow=True))
    assert "already on the staff" in client.post(link).text
    assert Client().post(link, ACCOUNT).url == "/admin/clubs/club/"
    assert club.memberships.get(user__username="newcomer").role == Role.DIRECTOR
    assert Client().post(link, ACCOUNT | {"username": "second"}).status_code == 404


def test_two_people_who_open_one_invitation_together_do_not_both_join(club, owner):
    secret = links.invite(owner, club, Role.SCORER)
    first, second = links.find(secret), links.find(secret)
    links.accept_invitation(first, User(username="first"))
    with pytest.raises(Conflict):
        links.accept_invitation(second, User(username="second"))
    assert not User.objects.filter(username="second").exists()


def test_staff_of_another_club_join_with_the_account_they_have(client, club, owner):
    guest = make_staff(make_club("other"), Role.OWNER)
    client.force_login(guest)
    client.post(f"/account/{links.invite(owner, club, Role.SCORER)}/")
    assert club.memberships.get(user=guest).role == Role.SCORER


@pytest.mark.parametrize(
    "spoil",
    [
        lambda club: OneTimeLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1)),
        lambda club: links.withdraw(club, club.links.get().pk),
        lambda club: club.memberships.update(role=Role.DIRECTOR),
    ],
    ids=["expired", "withdrawn", "its maker is no longer an owner"],
)
def test_an_invitation_dies(club, owner, spoil):
    secret = links.invite(owner, club, Role.OWNER)
    assert links.find(secret)
    spoil(club)
    assert links.find(secret) is None


def test_a_new_password_shuts_out_old_sessions_and_tokens(client, club, owner, scorer):
    old_session, token = Client(), tokens.issue(scorer)
    old_session.force_login(scorer)
    link = link_on(password_page(client, owner, scorer, club))
    assert Client().post(link, NEW_PASSWORD).status_code == 302
    scorer.refresh_from_db()
    assert scorer.check_password(NEW)
    assert tokens.authenticate(token) is None
    assert "/login/" in old_session.get("/admin/account/").url


@pytest.mark.parametrize(
    "widen",
    [
        lambda user: Membership.objects.create(user=user, club=make_club("other"), role="scorer"),
        lambda user: User.objects.filter(pk=user.pk).update(is_superuser=True),
    ],
    ids=["serves another club", "is a superuser"],
)
def test_an_owner_cannot_take_over_an_account_that(client, club, owner, scorer, widen):
    made_earlier = link_on(password_page(client, owner, scorer, club))
    widen(scorer)
    assert "outside your clubs" in password_page(client, owner, scorer, club).text
    assert OneTimeLink.objects.count() == 1
    assert Client().post(made_earlier, NEW_PASSWORD).status_code == 404


def test_a_dead_invitation_is_not_shown_as_open(client, club, owner):
    links.invite(make_staff(club, Role.DIRECTOR), club, Role.SCORER, "Ben")
    client.force_login(owner)
    page = client.get("/admin/clubs/club/staff/").text
    assert ("no longer works" in page, "Valid until" in page) == (True, False)
    assert Caller(owner).get("clubs/club/invitations/")["results"] == []


def test_a_new_link_is_shown_only_to_the_log_in_that_made_it(client, club, owner, scorer):
    page = password_page(client, owner, scorer, club)
    address, link = page.request["PATH_INFO"], link_on(page)
    assert link_on(client.get(address)) == link
    later = Client()
    later.force_login(owner)
    later.cookies["new_secret"] = client.cookies["new_secret"].value
    assert "can no longer be shown" in later.get(address).text
    Client().post(link, NEW_PASSWORD)
    assert "no longer works" in client.get(address).text
