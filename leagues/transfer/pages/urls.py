from django.contrib import admin
from django.urls import path

from leagues.admin.sheets import downloads, importing, moving

app_name = "sheets"

urlpatterns = [
    path("clubs/<slug:club>/sheets/", importing.index, name="index"),
    path("clubs/<slug:club>/sheets/uploads/<id:upload>/", importing.preview, name="preview"),
    path("clubs/<slug:club>/sheets/imports/<id:number>/undo/", importing.undo, name="undo"),
    path("clubs/<slug:club>/players.<slug:format>", downloads.players, name="players"),
    path("clubs/<slug:club>/results.<slug:format>", downloads.club_results, name="club_results"),
    path("clubs/<slug:club>/records.<slug:format>", downloads.records, name="records"),
    path("clubs/<slug:club>/club.json", moving.download_club, name="club_file"),
    path("events/<id:event>/standings.<slug:format>", downloads.standings, name="standings"),
    path("events/<id:event>/results.<slug:format>", downloads.results, name="results"),
    path("events/<id:event>/<slug:table>.<slug:format>", downloads.event_table, name="table"),
    path("club-file/", admin.site.admin_view(moving.upload_club), name="upload_club"),
]
