from django.urls import path

from leagues.public.history import views

CLUB = "c/<slug:club>/"

urlpatterns = [
    path(CLUB + "~seasons/", views.seasons, name="seasons"),
    path(CLUB + "~seasons/<slug:season>/", views.season, name="season"),
    path(
        CLUB + "~seasons/<slug:season>/table.<slug:format>", views.season_file, name="season_file"
    ),
    path(CLUB + "~ratings/", views.ratings, name="ratings"),
    path(CLUB + "~ratings/<slug:game>/", views.ratings, name="game_ratings"),
    path(
        CLUB + "~ratings/<slug:game>/table.<slug:format>", views.ratings_file, name="ratings_file"
    ),
    path(CLUB + "~players/", views.players, name="players"),
    path(CLUB + "~players/<id:player>/", views.player, name="player"),
    path(CLUB + "~records/", views.records, name="records"),
]
