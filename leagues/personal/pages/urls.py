from django.urls import path

from leagues.personal.pages import buttons, home, links
from leagues.personal.pages.matches import own_match
from leagues.scorecards.pages import actions, scoring
from leagues.web.routes import CLUB, PERSONAL

# Under "t/", a score is saved on the threads that no crowd of readers holds up.
MATCH = "t/my/<id:scorecard>/"
EVENT = PERSONAL + "events/<id:event>/"
LINKS = CLUB + "personal-links/"

routes = {
    "personal": [
        path("p/<slug:secret>/", home.open_link, name="link"),
        path(PERSONAL, home.home, name="home"),
        path(PERSONAL + "leave/", home.leave, name="leave"),
        path(EVENT + "rounds/<id:number>/answer/", buttons.answer, name="answer"),
        path(EVENT + "challenge/", buttons.challenge, name="challenge"),
        path(EVENT + "sign-up/", buttons.sign_up, name="sign_up"),
        path(EVENT + "sign-up/cancel/", buttons.cancel_sign_up, name="cancel_sign_up"),
        path(PERSONAL + "matches/<id:scorecard>/call-off/", buttons.call_off, name="call_off"),
        path(MATCH, own_match(scoring.sheet_page), name="sheet"),
        path(MATCH + "deals/<id:number>/", own_match(scoring.deal_page), name="deal"),
        path(MATCH + "result/<slug:kind>/", own_match(scoring.result_page), name="result"),
        path(MATCH + "do/<slug:name>/", own_match(actions.act), name="act"),
        path(LINKS, links.index, name="links"),
        path(LINKS + "new/", links.make, name="make_links"),
        path(LINKS + "revoke/", links.revoke, name="revoke_links"),
    ]
}
