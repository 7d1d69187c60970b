from django.urls import path

from leagues.seasons.pages import staff, views
from leagues.web.audiences import for_staff, for_the_public
from leagues.web.routes import CLUB, PUBLIC_CLUB

SEASON = CLUB + "seasons/<slug:season>/"
PUBLIC_SEASON = PUBLIC_CLUB + "~seasons/<slug:season>/"

routes = {
    "history": [
        path(CLUB + "seasons/", for_staff(views.seasons), name="seasons"),
        path(CLUB + "new-season/", staff.edit, name="new_season"),
        path(SEASON, for_staff(views.season), name="season"),
        path(SEASON + "settings/", staff.edit, name="edit_season"),
        path(SEASON + "events/", staff.choose_events, name="season_events"),
        path(SEASON + "delete/", staff.delete, name="delete_season"),
        path(SEASON + "table.<slug:format>", for_staff(views.season_file), name="season_file"),
    ],
    "public": [
        path(PUBLIC_CLUB + "~seasons/", for_the_public(views.seasons), name="seasons"),
        path(PUBLIC_SEASON, for_the_public(views.season), name="season"),
        path(
            PUBLIC_SEASON + "table.<slug:format>",
            for_the_public(views.season_file),
            name="season_file",
        ),
    ],
}
