from django.urls import path

from leagues.ratings.pages import public, staff
from leagues.web.routes import CLUB, PUBLIC_CLUB

GAME = CLUB + "ratings/<slug:game>/"
PUBLIC_GAME = PUBLIC_CLUB + "~ratings/<slug:game>/"

routes = {
    "history": [
        path(CLUB + "ratings/", staff.ratings, name="ratings"),
        path(GAME, staff.ratings, name="game_ratings"),
        path(GAME + "table.<slug:format>", staff.ratings_file, name="ratings_file"),
    ],
    "public": [
        path(PUBLIC_CLUB + "~ratings/", public.ratings, name="ratings"),
        path(PUBLIC_GAME, public.ratings, name="game_ratings"),
        path(PUBLIC_GAME + "table.<slug:format>", public.ratings_file, name="ratings_file"),
        path(PUBLIC_CLUB + "~players/", public.players, name="players"),
        path(PUBLIC_CLUB + "~players/<id:player>/", public.player, name="player"),
        path(PUBLIC_CLUB + "~records/", public.records, name="records"),
    ],
}
