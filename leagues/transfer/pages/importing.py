"""Uploading a sheet, looking it over, importing it and undoing that."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.errors import Refusal
from leagues.core.wording import words
from leagues.models import Club, SheetKind, Upload
from leagues.models.imports import ImportRun
from leagues.transfer.pages.forms import ReadingForm, ResultsForm, UploadForm
from leagues.transfer.pages.preview import arrange, make_preview
from leagues.transfer.pages.questions import way_back
from leagues.transfer.services.imports import runs, spreadsheets, undoing
from leagues.transfer.services.imports.report import Report
from leagues.transfer.services.imports.watching import Phase, Watcher
from leagues.web.staff_pages import StaffRequest, club_view
from leagues.web.submitting import confirmation, posted, press, submit

EVENTS_LISTED = 12
# A larger file may take more than a second or two, and gets a page that shows its progress.
MOST_BYTES_WHILE_WAITING = 50_000
REFRESH_SECONDS = 2


@club_view()
def index(request: StaffRequest, club: Club) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)

    def keep() -> str:
        upload = spreadsheets.keep_upload(club, **form.cleaned_data)
        return reverse("sheets:preview", args=[club.slug, upload.pk])

    if response := submit(request, [form], keep):
        return response
    context = {
        "form": form,
        "imports": undoing.imports_of(club),
        "under_way": runs.under_way(club),
        "events": club.events.all()[:EVENTS_LISTED],
    }
    return render(request, "transfer/index.html", context)


@club_view()
def preview(request: StaffRequest, club: Club, upload: int) -> HttpResponse:
    if runs.under_way(club).filter(pk=upload).exists():
        return redirect("sheets:progress", club.slug, upload)
    waiting = club.uploads.filter(pk=upload).first()
    if waiting is None:
        # A second press of Import ends up here too, with the first one's result on show.
        return redirect("sheets:index", club.slug)
    if "discard" in request.POST:
        spreadsheets.discard_upload(waiting)
        return redirect("sheets:index", club.slug)
    form_class = ResultsForm if waiting.kind == SheetKind.RESULTS else ReadingForm
    form = form_class(request.POST or None, waiting, club)
    refusal = None
    if "import" in request.POST and not form.is_outdated and form.is_valid():
        try:
            return _import(request, club, waiting, form)
        except Refusal as caught:
            refusal = caught
    shown = make_preview(club, waiting, form)
    shown.refusal = shown.refusal or refusal
    context = {"upload": waiting, "form": form, "preview": shown, "current_tab": "sheets:index"}
    context["way_back"] = way_back(request.POST)
    return render(request, "transfer/preview.html", context | arrange(form, shown))


def _import(request: StaffRequest, club: Club, upload: Upload, form: ReadingForm) -> HttpResponse:
    data, choices, target, user = bytes(upload.data), form.choices(), form.target(), request.user

    def work(watcher: Watcher) -> Report:
        spreadsheet = spreadsheets.open_spreadsheet(
            upload.kind, data, upload.file_name, choices, target
        )
        return spreadsheets.import_spreadsheet(club, spreadsheet, target, user, progress=watcher)

    fields = [
        (name, value)
        for name, values in request.POST.lists()
        if name not in ("csrfmiddlewaretoken", "import")
        for value in values
    ]
    run = runs.claim(upload, fields)
    if run and len(data) <= MOST_BYTES_WHILE_WAITING:
        runs.run_now(run, work)
        run.refresh_from_db()
        return _show_imported(request, club, run)
    if run:
        runs.run_in_background(run, work)
    return redirect("sheets:progress", club.slug, upload.pk)


@club_view()
def progress(request: StaffRequest, club: Club, upload: int) -> HttpResponse:
    context = {"current_tab": "sheets:index"}
    if run := runs.under_way(club).filter(pk=upload).first():
        shown = {"run": run, "phase": Phase(run.phase).label}
        response = render(request, "transfer/progress.html", context | shown)
        response["Refresh"] = str(REFRESH_SECONDS)
        return response
    run = ImportRun.objects.filter(club=club, pk=upload).first()
    if run is None:
        return redirect("sheets:preview", club.slug, upload)
    if run.upload_id is None:
        return _show_imported(request, club, run)
    failed = {"run": run, "failure": runs.outcome_of(run)}
    return render(request, "transfer/progress.html", context | failed)


def _show_imported(request: StaffRequest, club: Club, run: ImportRun) -> HttpResponse:
    messages.success(request, words(runs.outcome_of(run)))
    if run.event_id:
        return redirect("staff:standings", run.event_id)
    return redirect("sheets:index", club.slug)


@club_view()
def undo(request: StaffRequest, club: Club, number: int) -> HttpResponse:
    record = get_object_or_404(undoing.imports_of(club), pk=number)
    if request.method == "POST":
        return press(
            request,
            lambda: undoing.undo_import(record, request.user, confirm=confirmation(request)),
            request.path,
            _("The import is undone."),
            then=reverse("sheets:index", args=[club.slug]),
            look_again=_("Something has changed since you looked. Please check again."),
        )
    asking = undoing.question_before_undoing(record)
    context = {"record": record, "asking": asking, "current_tab": "sheets:index"}
    return render(request, "transfer/undo.html", context)
