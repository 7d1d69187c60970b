from django.urls import path

from leagues.rounds.pages import by_hand, ladder, public, staff, turnout
from leagues.web.routes import EVENT, PUBLIC_EVENT

ROUND = EVENT + "rounds/<id:number>/"

routes = {
    "director": [
        path(EVENT + "rounds/", staff.index, name="rounds"),
        path(EVENT + "rounds/draw/", staff.draw, name="draw"),
        path(EVENT + "rounds/by-hand/", by_hand.draw, name="by_hand"),
        path(EVENT + "rounds/who-is-here/", turnout.tick, name="turnout"),
        path(EVENT + "ladder/", ladder.staff, name="ladder"),
        path(EVENT + "ladder/challenge/", ladder.challenge, name="challenge"),
        path(EVENT + "ladder/<id:scorecard>/settle/", ladder.settle, name="settle_challenge"),
        path(EVENT + "rounds/start-ready/", staff.start_ready, name="start_ready"),
        path(EVENT + "rounds/add-table/", staff.add_table, name="add_table"),
        path(ROUND + "undo/", staff.undo, name="undo"),
        path(ROUND + "swap/", staff.swap, name="swap"),
        path(ROUND + "date/", staff.set_date, name="round_date"),
    ],
    "public": [
        path(PUBLIC_EVENT + "bracket/", public.bracket, name="bracket"),
        path(PUBLIC_EVENT + "ladder/", ladder.public, name="ladder"),
    ],
}
