from django.urls import path

from leagues.hall.pages import entry, paper, projector, seats
from leagues.web.routes import EVENT, PUBLIC_EVENT

PRINT = EVENT + "print/"

routes = {
    "paper": [
        path(PRINT, paper.index, name="index"),
        path(PRINT + "slips/", paper.slips, name="slips"),
        path(PRINT + "blank-slips/", paper.blank_slips, name="blank_slips"),
        path(PRINT + "names/", paper.names, name="names"),
        path(PRINT + "tables/", paper.tables, name="tables"),
        path(PRINT + "standings/", paper.standings, name="standings"),
        path(PRINT + "bracket/", paper.bracket, name="bracket"),
        path(PRINT + "prizes/", paper.prizes, name="prizes"),
    ],
    "public": [
        path(PUBLIC_EVENT + "rounds/", seats.draw, name="draw"),
        path(PUBLIC_EVENT + "rounds/<id:number>/", seats.draw, name="round"),
        path(PUBLIC_EVENT + "seats/", seats.find_seat, name="seats"),
        path(PUBLIC_EVENT + "entries/<id:entry>/", entry.entry, name="entry"),
        path(PUBLIC_EVENT + "projector/", projector.projector, name="projector"),
    ],
}
