from django.contrib import admin
from django.urls import path

from leagues.admin import home

app_name = "staff"

urlpatterns = [
    path("", admin.site.admin_view(home.home), name="home"),
    path("clubs/<slug:club>/", home.club, name="club"),
    path("events/<id:event>/standings/", home.standings, name="standings"),
    path("events/<id:event>/standings/<id:stage>/", home.standings, name="stage_standings"),
]
