from django.urls import path

from leagues.players.pages import forgetting, staff
from leagues.web.routes import CLUB

PLAYER = CLUB + "players/<id:player>/"

routes = {
    "history": [
        path(CLUB + "players/", staff.people, name="people"),
        path(PLAYER, staff.player, name="player"),
        path(PLAYER + "merge/", staff.merge, name="merge"),
        path(PLAYER + "forget/", forgetting.forget, name="forget"),
        path(PLAYER + "delete/", staff.delete, name="delete_player"),
    ],
}
