from django.urls import path

from leagues.public.hall import calendar, projector, results, seats

EVENT = "c/<slug:club>/<slug:event>/"

urlpatterns = [
    path("c/<slug:club>/~calendar.ics", calendar.calendar, name="calendar"),
    path(EVENT + "rounds/", seats.draw, name="draw"),
    path(EVENT + "rounds/<id:number>/", seats.draw, name="round"),
    path(EVENT + "seats/", seats.find_seat, name="seats"),
    path(EVENT + "entries/<id:entry>/", seats.entry, name="entry"),
    path(EVENT + "cross-table/", results.cross_table, name="cross_table"),
    path(EVENT + "cross-table/<id:stage>/", results.cross_table, name="stage_cross_table"),
    path(EVENT + "bracket/", results.bracket, name="bracket"),
    path(EVENT + "lives/", results.lives, name="lives"),
    path(EVENT + "prizes/", results.prizes, name="prizes"),
    path(EVENT + "embed/", results.embed, name="embed"),
    path(EVENT + "projector/", projector.projector, name="projector"),
]
