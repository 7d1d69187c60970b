from django.urls import path

from leagues.accounts.pages import installation, links, own, staff
from leagues.web.routes import CLUB

routes = {
    "accounts": [
        path("account/<slug:secret>/", links.follow, name="link"),
        path("admin/account/", own.account, name="account"),
        path("admin/installation/", installation.overview, name="installation"),
        path("admin/installation/<id:account>/dismiss/", installation.dismiss, name="dismiss"),
        path("admin/account/tokens/<id:token>/", own.new_token, name="new_token"),
        path("admin/account/tokens/<id:token>/revoke/", own.revoke_token, name="revoke_token"),
        # In place of the admin's own page, which its links lead to.
        path("admin/password_change/", own.change_password, name="password"),
        path(CLUB + "staff/", staff.overview, name="staff"),
        path(CLUB + "staff/<id:member>/", staff.member, name="member"),
        path(CLUB + "links/<id:link>/", staff.new_link, name="new_link"),
        path(CLUB + "invitations/<id:link>/withdraw/", staff.withdraw, name="withdraw"),
    ],
}
