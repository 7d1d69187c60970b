from django.urls import path

from leagues.ratings.pages import views
from leagues.web.audiences import for_staff, for_the_public
from leagues.web.routes import CLUB, PUBLIC_CLUB

GAME = CLUB + "ratings/<slug:game>/"
PUBLIC_GAME = PUBLIC_CLUB + "~ratings/<slug:game>/"

routes = {
    "history": [
        path(CLUB + "ratings/", for_staff(views.ratings), name="ratings"),
        path(GAME, for_staff(views.ratings), name="game_ratings"),
        path(GAME + "table.<slug:format>", for_staff(views.ratings_file), name="ratings_file"),
    ],
    "public": [
        path(PUBLIC_CLUB + "~ratings/", for_the_public(views.ratings), name="ratings"),
        path(PUBLIC_GAME, for_the_public(views.ratings), name="game_ratings"),
        path(
            PUBLIC_GAME + "table.<slug:format>",
            for_the_public(views.ratings_file),
            name="ratings_file",
        ),
        path(PUBLIC_CLUB + "~players/", for_the_public(views.players), name="players"),
        path(PUBLIC_CLUB + "~players/<id:player>/", for_the_public(views.player), name="player"),
        path(PUBLIC_CLUB + "~records/", for_the_public(views.records), name="records"),
    ],
}
