"""A whole club out of one installation and into another."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.errors import Refusal
from leagues.models import Club, Role
from leagues.transfer.display.exports import club_file_download
from leagues.transfer.pages.forms import ClubFileForm
from leagues.transfer.services.club_file.reading import check_size, read_club
from leagues.web.staff_pages import StaffRequest, club_view
from leagues.web.submitting import show_refusal


@club_view(Role.OWNER)
def download_club(request: StaffRequest, club: Club) -> HttpResponse:
    return club_file_download(club)


def upload_club(request: StaffRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    form = ClubFileForm(request.POST, request.FILES) if request.method == "POST" else ClubFileForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            check_size(file.size)
            club = read_club(file.read(), request.user, form.cleaned_data["slug"])
        except Refusal as refusal:
            show_refusal(request, form, refusal)
        else:
            messages.success(request, _("The club is imported. Invite its staff under Staff."))
            return redirect("staff:club", club.slug)
    return render(request, "transfer/club_file.html", {"form": form})
