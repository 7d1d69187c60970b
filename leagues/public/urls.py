"""A club's other pages begin with "~", which no event's short name can."""

from django.urls import include, path

from leagues.public import clubs, events
from leagues.public.language import choose_language

app_name = "public"

EVENT = "c/<slug:club>/<slug:event>/"

urlpatterns = [
    path("", clubs.home, name="home"),
    path("language/<slug:code>/", choose_language, name="language"),
    path("c/<slug:club>/", clubs.club, name="club"),
    path(EVENT, events.standings, name="event"),
    path(EVENT + "stages/<id:stage>/", events.standings, name="stage"),
    path(EVENT + "scorecards/<id:scorecard>/", events.scorecard, name="scorecard"),
    path("", include("leagues.public.hall.urls")),
    path("", include("leagues.public.history.urls")),
    path("", include("leagues.public.rules.urls")),
]
