from django.urls import path

from leagues.quick_play.pages import anonymous, club
from leagues.quick_play.pages.club import for_members, for_staff
from leagues.web.private_pages import behind_a_link
from leagues.web.routes import CLUB, PERSONAL, PUBLIC_CLUB

MATCH = "play/match/<slug:secret>/"
IN_A_CLUB = (
    ("quick-play/", club.overview, "quick_play"),
    ("quick-play/<slug:game>/", club.new_game, "quick_game"),
    ("quick-play/<id:scorecard>/again/", club.again, "quick_again"),
    ("quick-play/<id:scorecard>/drop/", club.drop, "quick_drop"),
)

routes = {
    # These change nothing on the server, so they need no form token, and set no cookie.
    "quick_play": [
        path("play/<slug:game>/", behind_a_link(anonymous.set_up), name="set_up"),
        path(MATCH, behind_a_link(anonymous.match_page), name="sheet"),
        path(MATCH + "deals/<id:number>/", behind_a_link(anonymous.match_page), name="deal"),
    ],
    "staff": [
        *(path(CLUB + end, for_staff(page), name=name) for end, page, name in IN_A_CLUB),
        path(CLUB + "publish-quick-play/", club.publish, name="publish_quick_play"),
    ],
    "personal": [
        path(PERSONAL + end, for_members(page), name=name) for end, page, name in IN_A_CLUB
    ],
    "public": [path(PUBLIC_CLUB + "~quick-play/", club.public_results, name="quick_play")],
}
