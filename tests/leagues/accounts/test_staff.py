import re

from leagues.accounts.services import tokens
from leagues.models import ApiToken, Role
from tests.factories import PASSWORD, make_club, make_staff


def page_of(user):
    return f"/admin/clubs/club/staff/{user.memberships.get().pk}/"


def log_in(client, user, password, **headers):
    form = {"username": user.username, "password": password}
    return client.post("/admin/login/", form, **headers).status_code


def test_an_owner_changes_roles_and_removes_staff_and_the_log_shows_it(client, club, owner, scorer):
    client.force_login(owner)
    client.post(page_of(scorer), {"action": "role", "role": "director"})
    assert scorer.memberships.get().role == Role.DIRECTOR
    client.post(page_of(scorer), {"action": "remove"})
    assert not scorer.memberships.exists()
    assert [entry.before["role"] for entry in club.log.all()[:2]] == ["director", "scorer"]


def test_the_last_owner_cannot_step_down(client, owner):
    client.force_login(owner)
    for form in ({"action": "remove"}, {"action": "role", "role": "scorer"}):
        assert "A club needs an owner" in client.post(page_of(owner), form).text
    assert owner.memberships.get().role == Role.OWNER


def test_only_a_clubs_own_owners_manage_its_staff(client, owner, director):
    stranger = make_staff(make_club("other"))
    client.force_login(director)
    assert client.post(page_of(director), {"action": "role", "role": "owner"}).status_code == 403
    client.force_login(owner)
    assert client.post(page_of(stranger), {"action": "password"}).status_code == 404


def test_a_token_is_shown_once_kept_as_a_digest_and_revoked_only_by_its_user(client, owner, scorer):
    client.force_login(scorer)
    page = client.post("/admin/account/", {"label": "Website"}, follow=True)
    secret = re.search(r"kbz_\w{48}", page.text)[0]
    assert secret not in client.get("/admin/account/").text + str(ApiToken.objects.values())
    revoke = f"/admin/account/tokens/{ApiToken.objects.get().pk}/revoke/"
    client.force_login(owner)
    client.post(revoke)
    assert tokens.authenticate(secret) == scorer
    client.force_login(scorer)
    client.post(revoke)
    assert tokens.authenticate(secret) is None


def test_changing_ones_password_keeps_this_session(client, scorer):
    client.force_login(scorer)
    new = dict.fromkeys(["new_password1", "new_password2"], "quite another phrase")
    answer = client.post("/admin/password_change/", {"old_password": PASSWORD, **new}, follow=True)
    assert "Your password is changed" in answer.text


def test_wrong_passwords_lock_one_name_at_one_address_and_not_the_hall(client, owner, scorer):
    assert [log_in(client, scorer, "wrong") for _ in range(10)] == [200] * 9 + [429]
    assert log_in(client, scorer, PASSWORD) == 429
    assert log_in(client, scorer, PASSWORD, HTTP_X_FORWARDED_FOR="127.0.0.3") == 429
    assert log_in(client, owner, PASSWORD) == 302
    assert log_in(client, scorer, PASSWORD, REMOTE_ADDR="127.0.0.2") == 302


def test_behind_a_proxy_the_lock_follows_the_address_the_proxy_saw(client, scorer, settings):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    for claimed in range(10):
        log_in(client, scorer, "wrong", HTTP_X_FORWARDED_FOR=f"127.0.1.{claimed}, 127.0.0.2")
    assert log_in(client, scorer, PASSWORD, HTTP_X_FORWARDED_FOR="127.0.0.2") == 429
    assert log_in(client, scorer, PASSWORD, HTTP_X_FORWARDED_FOR="127.0.0.3") == 302


def test_a_token_notes_its_use_once_a_day_and_dies_with_its_account(
    scorer, django_assert_num_queries
):
    secret = tokens.issue(scorer)
    tokens.authenticate(secret)
    assert ApiToken.objects.get().last_used_on
    with django_assert_num_queries(1):
        assert tokens.authenticate(secret).is_superuser is False
    scorer.is_active = False
    scorer.save()
    assert tokens.authenticate(secret) is None
