from django.urls import path

from leagues.admin.director import by_hand, entries, entry, rounds, set_up, settings, stages, ties

app_name = "director"

EVENT = "events/<id:event>/"
ENTRY = EVENT + "entries/<id:entry>/"
ROUND = EVENT + "rounds/<id:number>/"
STAGE = EVENT + "stages/<id:number>/"

urlpatterns = [
    path("clubs/<slug:club>/new-event/", set_up.new_event, name="new_event"),
    path(EVENT + "entries/", entries.index, name="entries"),
    path(EVENT + "entries/tick/", entries.tick, name="tick"),
    path(EVENT + "entries/close-check-in/", entries.close_check_in, name="close_check_in"),
    path(ENTRY, entry.details, name="entry"),
    path(ENTRY + "change/", entry.act, name="entry_action"),
    path(ENTRY + "penalties/", entry.penalise, name="penalise"),
    path(ENTRY + "penalties/<id:penalty>/lift/", entry.lift_penalty, name="lift_penalty"),
    path(EVENT + "rounds/", rounds.index, name="rounds"),
    path(EVENT + "rounds/draw/", rounds.draw, name="draw"),
    path(EVENT + "rounds/by-hand/", by_hand.draw, name="by_hand"),
    path(EVENT + "rounds/start-ready/", rounds.start_ready, name="start_ready"),
    path(ROUND + "undo/", rounds.undo, name="undo"),
    path(ROUND + "swap/", rounds.swap, name="swap"),
    path(ROUND + "date/", rounds.set_date, name="round_date"),
    path(EVENT + "ties/", ties.index, name="ties"),
    path(EVENT + "settings/", settings.index, name="settings"),
    path(EVENT + "finish/", settings.finish, name="finish"),
    path(EVENT + "reopen/", settings.reopen, name="reopen"),
    path(EVENT + "delete/", settings.delete, name="delete"),
    path(EVENT + "stages/new/", stages.edit, name="new_stage"),
    path(STAGE, stages.edit, name="stage"),
    path(STAGE + "remove/", stages.remove, name="remove_stage"),
    path(STAGE + "close/", stages.close, name="close_stage"),
    path(STAGE + "split/", ties.split, name="split"),
]
