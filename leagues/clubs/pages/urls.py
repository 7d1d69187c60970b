from django.contrib import admin
from django.urls import path

from leagues.clubs.pages import address, calendar, look, public, staff
from leagues.web.language import choose_language
from leagues.web.routes import CLUB, PUBLIC_CLUB

routes = {
    "staff": [
        path("admin/", admin.site.admin_view(staff.home), name="home"),
        path(CLUB, staff.club, name="club"),
        path(CLUB + "address/", address.address, name="address"),
        path(CLUB + "look/", look.choose, name="look"),
    ],
    "public": [
        path("", public.home, name="home"),
        path("language/<slug:code>/", choose_language, name="language"),
        path(PUBLIC_CLUB, public.club, name="club"),
        path(PUBLIC_CLUB + "~look.css", look.stylesheet, name="look"),
        path(PUBLIC_CLUB + "~emblem", look.emblem, name="emblem"),
        path(PUBLIC_CLUB + "~calendar.ics", calendar.calendar, name="calendar"),
    ],
}
