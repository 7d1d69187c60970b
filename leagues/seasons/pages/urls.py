from django.urls import path

from leagues.admin.history import people, ratings, seasons

app_name = "history"

CLUB = "clubs/<slug:club>/"
PLAYER = CLUB + "players/<id:player>/"
SEASON = CLUB + "seasons/<slug:season>/"

urlpatterns = [
    path(CLUB + "players/", people.people, name="people"),
    path(PLAYER, people.player, name="player"),
    path(PLAYER + "merge/", people.merge, name="merge"),
    path(PLAYER + "forget/", people.forget, name="forget"),
    path(PLAYER + "delete/", people.delete, name="delete_player"),
    path(CLUB + "seasons/", seasons.seasons, name="seasons"),
    path(CLUB + "new-season/", seasons.edit, name="new_season"),
    path(SEASON, seasons.season, name="season"),
    path(SEASON + "settings/", seasons.edit, name="edit_season"),
    path(SEASON + "events/", seasons.choose_events, name="season_events"),
    path(SEASON + "delete/", seasons.delete, name="delete_season"),
    path(SEASON + "table.<slug:format>", seasons.season_file, name="season_file"),
    path(CLUB + "ratings/", ratings.ratings, name="ratings"),
    path(CLUB + "ratings/<slug:game>/", ratings.ratings, name="game_ratings"),
    path(
        CLUB + "ratings/<slug:game>/table.<slug:format>", ratings.ratings_file, name="ratings_file"
    ),
]
