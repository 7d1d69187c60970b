from django.urls import path

from leagues.scorecards.pages import actions, desk, open_table, public, scoring, table
from leagues.scorecards.pages.by_link import by_link
from leagues.scorecards.pages.table import at_desk
from leagues.web.routes import EVENT, PUBLIC_EVENT

SCORECARD = "admin/scorecards/<id:scorecard>/"
LINK = "t/<slug:token>/"

routes = {
    "desk": [
        path(EVENT, desk.desk, name="event"),
        path(EVENT + "desk/open/", open_table.open_table, name="open_table"),
        path(EVENT + "desk/void/", desk.void_scorecards, name="void"),
        path(EVENT + "desk/<id:number>/clock/", desk.set_clock, name="clock"),
        path(EVENT + "desk/<id:number>/decks/", desk.hand_out_decks, name="round_decks"),
        path(SCORECARD, at_desk(scoring.sheet_page), name="sheet"),
        path(SCORECARD + "deals/<id:number>/", at_desk(scoring.deal_page), name="deal"),
        path(SCORECARD + "result/<slug:kind>/", at_desk(scoring.result_page), name="result"),
        path(SCORECARD + "do/<slug:name>/", at_desk(actions.act), name="act"),
        path(SCORECARD + "table/", at_desk(table.table_page), name="table"),
    ],
    "table_scoring": [
        path(LINK, by_link(scoring.sheet_page), name="sheet"),
        path(LINK + "deals/<id:number>/", by_link(scoring.deal_page), name="deal"),
        path(LINK + "result/<slug:kind>/", by_link(scoring.result_page), name="result"),
        path(LINK + "do/<slug:name>/", by_link(actions.act), name="act"),
    ],
    "public": [
        path(PUBLIC_EVENT + "scorecards/<id:scorecard>/", public.scorecard, name="scorecard"),
    ],
}
