from django.urls import path

from leagues.events.pages import entries, entry, set_up, settings, stages
from leagues.web.routes import CLUB, EVENT

ENTRY = EVENT + "entries/<id:entry>/"
STAGE = EVENT + "stages/<id:number>/"

routes = {
    "director": [
        path(CLUB + "new-event/", set_up.new_event, name="new_event"),
        path(EVENT + "entries/", entries.index, name="entries"),
        path(EVENT + "entries/tick/", entries.tick, name="tick"),
        path(EVENT + "entries/close-check-in/", entries.close_check_in, name="close_check_in"),
        path(ENTRY, entry.details, name="entry"),
        path(ENTRY + "change/", entry.act, name="entry_action"),
        path(ENTRY + "penalties/", entry.penalise, name="penalise"),
        path(ENTRY + "penalties/<id:penalty>/lift/", entry.lift_penalty, name="lift_penalty"),
        path(EVENT + "settings/", settings.index, name="settings"),
        path(EVENT + "publish/", settings.publish, name="publish"),
        path(EVENT + "finish/", settings.finish, name="finish"),
        path(EVENT + "reopen/", settings.reopen, name="reopen"),
        path(EVENT + "delete/", settings.delete, name="delete"),
        path(EVENT + "stages/new/", stages.edit, name="new_stage"),
        path(STAGE, stages.edit, name="stage"),
        path(STAGE + "remove/", stages.remove, name="remove_stage"),
        path(STAGE + "close/", stages.close, name="close_stage"),
    ],
}
