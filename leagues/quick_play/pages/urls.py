from django.urls import path

from leagues.quick_play.pages import anonymous
from leagues.scorecards.pages.by_link import behind_a_link

MATCH = "play/match/<slug:secret>/"

routes = {
    # These change nothing on the server, so they need no form token, and set no cookie.
    "quick_play": [
        path("play/<slug:game>/", behind_a_link(anonymous.set_up), name="set_up"),
        path(MATCH, behind_a_link(anonymous.match_page), name="sheet"),
        path(MATCH + "deals/<id:number>/", behind_a_link(anonymous.match_page), name="deal"),
    ],
}
