from django.urls import path

from leagues.sign_up.pages import public, staff
from leagues.web.routes import EVENT, PUBLIC_EVENT

LIST = EVENT + "sign-ups/"
ONE = LIST + "<id:sign_up>/"

routes = {
    "sign_up": [
        path(PUBLIC_EVENT + "sign-up/", public.form, name="form"),
        path("s/<slug:secret>/", public.own, name="own"),
        path(LIST, staff.index, name="list"),
        path(LIST + "approve/", staff.approve_all, name="approve_all"),
        path(LIST + "clear/", staff.clear, name="clear"),
        path(ONE, staff.details, name="details"),
        path(ONE + "approve/", staff.approve, name="approve"),
        path(ONE + "remove/", staff.remove, name="remove"),
    ],
}
