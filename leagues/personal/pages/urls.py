from django.urls import path

from leagues.personal.pages import home
from leagues.personal.pages.matches import own_match
from leagues.scorecards.pages import actions, scoring
from leagues.web.routes import PERSONAL

# Under "t/", a score is saved on the threads that no crowd of readers holds up.
MATCH = "t/my/<id:scorecard>/"

routes = {
    "personal": [
        path("p/<slug:secret>/", home.open_link, name="link"),
        path(PERSONAL, home.home, name="home"),
        path(MATCH, own_match(scoring.sheet_page), name="sheet"),
        path(MATCH + "deals/<id:number>/", own_match(scoring.deal_page), name="deal"),
        path(MATCH + "result/<slug:kind>/", own_match(scoring.result_page), name="result"),
        path(MATCH + "do/<slug:name>/", own_match(actions.act), name="act"),
    ]
}
