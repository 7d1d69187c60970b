from django.urls import path

from leagues.admin.desk import board, table
from leagues.admin.desk.table import at_desk
from leagues.scorekeeping import actions, pages

app_name = "desk"

EVENT = "events/<id:event>/"
CARD = "scorecards/<id:scorecard>/"

urlpatterns = [
    path(EVENT, board.desk, name="event"),
    path(f"{EVENT}desk/open/", board.open_table, name="open_table"),
    path(f"{EVENT}desk/<id:number>/clock/", board.set_clock, name="clock"),
    path(f"{EVENT}desk/<id:number>/decks/", board.hand_out_decks, name="round_decks"),
    path(CARD, at_desk(pages.sheet_page), name="sheet"),
    path(f"{CARD}deals/<id:number>/", at_desk(pages.deal_page), name="deal"),
    path(f"{CARD}result/<slug:kind>/", at_desk(pages.result_page), name="result"),
    path(f"{CARD}do/<slug:name>/", at_desk(actions.act), name="act"),
    path(f"{CARD}table/", at_desk(table.table_page), name="table"),
]
