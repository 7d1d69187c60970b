from django.urls import path

from leagues.takings.pages import views
from leagues.web.routes import EVENT

PRIZE = EVENT + "prizes/<id:prize>/"

routes = {
    "takings": [
        path(EVENT + "takings/", views.summary, name="summary"),
        path(EVENT + "takings/settle/", views.settle, name="settle"),
        path(EVENT + "prizes/", views.prize_list, name="prizes"),
        path(PRIZE, views.change_prize, name="prize"),
        path(PRIZE + "remove/", views.remove_prize, name="remove_prize"),
    ],
    "paper": [path(EVENT + "print/takings/", views.on_paper, name="takings")],
}
