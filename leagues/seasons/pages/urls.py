from django.urls import path

from leagues.seasons.pages import public, staff
from leagues.web.routes import CLUB, PUBLIC_CLUB

SEASON = CLUB + "seasons/<slug:season>/"
PUBLIC_SEASON = PUBLIC_CLUB + "~seasons/<slug:season>/"

routes = {
    "history": [
        path(CLUB + "seasons/", staff.seasons, name="seasons"),
        path(CLUB + "new-season/", staff.edit, name="new_season"),
        path(SEASON, staff.season, name="season"),
        path(SEASON + "settings/", staff.edit, name="edit_season"),
        path(SEASON + "events/", staff.choose_events, name="season_events"),
        path(SEASON + "delete/", staff.delete, name="delete_season"),
        path(SEASON + "table.<slug:format>", staff.season_file, name="season_file"),
    ],
    "public": [
        path(PUBLIC_CLUB + "~seasons/", public.seasons, name="seasons"),
        path(PUBLIC_SEASON, public.season, name="season"),
        path(PUBLIC_SEASON + "table.<slug:format>", public.season_file, name="season_file"),
    ],
}
