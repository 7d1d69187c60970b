from django.urls import path

from leagues.admin.accounts import links, own, staff

app_name = "accounts"

urlpatterns = [
    path("account/<slug:secret>/", links.follow, name="link"),
    path("admin/account/", own.account, name="account"),
    path("admin/account/tokens/<id:token>/revoke/", own.revoke_token, name="revoke_token"),
    # In place of the admin's own page, which its links lead to.
    path("admin/password_change/", own.change_password, name="password"),
    path("admin/clubs/<slug:club>/staff/", staff.overview, name="staff"),
    path("admin/clubs/<slug:club>/staff/<id:member>/", staff.member, name="member"),
    path(
        "admin/clubs/<slug:club>/invitations/<id:link>/withdraw/", staff.withdraw, name="withdraw"
    ),
]
