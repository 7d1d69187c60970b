"""A whole club out of one installation and into another."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from leagues.models import Club, Role
from leagues.transfer.display.exports import club_file_download
from leagues.transfer.pages.forms import ClubFileForm
from leagues.transfer.services.club_file.reading import check_size, read_club
from leagues.web.staff_pages import StaffRequest, club_view
from leagues.web.submitting import posted, submit


@club_view(Role.OWNER)
def download_club(request: StaffRequest, club: Club) -> HttpResponse:
    return club_file_download(club)


def upload_club(request: StaffRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    form = ClubFileForm(posted(request), request.FILES or None)

    def read() -> str:
        file = form.cleaned_data["file"]
        check_size(file.size)
        club = read_club(file.read(), request.user, form.cleaned_data["slug"])
        return reverse("staff:club", args=[club.slug])

    done = _("The club is imported. Invite its staff under Staff.")
    return submit(request, [form], read, done=done) or render(
        request, "transfer/club_file.html", {"form": form}
    )
