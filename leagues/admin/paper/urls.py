from django.urls import path

from leagues.admin.paper import views

app_name = "paper"

PRINT = "events/<id:event>/print/"

urlpatterns = [
    path(PRINT, views.index, name="index"),
    path(PRINT + "slips/", views.slips, name="slips"),
    path(PRINT + "blank-slips/", views.blank_slips, name="blank_slips"),
    path(PRINT + "names/", views.names, name="names"),
    path(PRINT + "tables/", views.tables, name="tables"),
    path(PRINT + "standings/", views.standings, name="standings"),
    path(PRINT + "bracket/", views.bracket, name="bracket"),
]
