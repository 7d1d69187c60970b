from django.urls import path

from leagues.standings.pages import front, keizer, public, staff
from leagues.web.routes import EVENT, PUBLIC_EVENT

routes = {
    "staff": [
        path(EVENT + "standings/", staff.standings, name="standings"),
        path(EVENT + "standings/<id:stage>/", staff.standings, name="stage_standings"),
        path(EVENT + "keizer/", keizer.staff, name="keizer"),
        path(EVENT + "keizer/<id:entry>/", keizer.staff, name="keizer_entry"),
    ],
    "director": [
        path(EVENT + "ties/", staff.ties, name="ties"),
        path(EVENT + "stages/<id:number>/split/", staff.split, name="split"),
    ],
    "public": [
        path(PUBLIC_EVENT, front.standings, name="event"),
        path(PUBLIC_EVENT + "stages/<id:stage>/", front.standings, name="stage"),
        path(PUBLIC_EVENT + "cross-table/", public.cross_table, name="cross_table"),
        path(
            PUBLIC_EVENT + "cross-table/<id:stage>/", public.cross_table, name="stage_cross_table"
        ),
        path(PUBLIC_EVENT + "keizer/", keizer.public, name="keizer"),
        path(PUBLIC_EVENT + "keizer/<id:entry>/", keizer.public, name="keizer_entry"),
        path(PUBLIC_EVENT + "lives/", public.lives, name="lives"),
        path(PUBLIC_EVENT + "prizes/", public.prizes, name="prizes"),
    ],
}
