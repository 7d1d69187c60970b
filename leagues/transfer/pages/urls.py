from django.urls import path

from leagues.transfer.pages import downloads, importing, moving
from leagues.web.routes import CLUB, EVENT

routes = {
    "sheets": [
        path(CLUB + "sheets/", importing.index, name="index"),
        path(CLUB + "sheets/uploads/<id:upload>/", importing.preview, name="preview"),
        path(CLUB + "sheets/uploads/<id:upload>/progress/", importing.progress, name="progress"),
        path(CLUB + "sheets/imports/<id:number>/undo/", importing.undo, name="undo"),
        path(CLUB + "players.<slug:format>", downloads.players, name="players"),
        path(CLUB + "results.<slug:format>", downloads.club_results, name="club_results"),
        path(CLUB + "records.<slug:format>", downloads.records, name="records"),
        path(CLUB + "club.json", moving.download_club, name="club_file"),
        path(EVENT + "standings.<slug:format>", downloads.standings, name="standings"),
        path(EVENT + "results.<slug:format>", downloads.results, name="results"),
        path(EVENT + "<slug:table>.<slug:format>", downloads.event_table, name="table"),
        path("admin/club-file/", moving.upload_club, name="upload_club"),
    ],
}
