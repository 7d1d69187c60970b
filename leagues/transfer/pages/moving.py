"""A whole club out of one installation and into another."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from leagues.clubs.services import is_empty
from leagues.models import Club, Role
from leagues.transfer.display.exports import club_file_download
from leagues.transfer.pages.forms import ClubFileForm
from leagues.transfer.services.club_file.reading import check_size, read_club
from leagues.web.staff_pages import StaffRequest, club_view, superuser_view
from leagues.web.submitting import posted, submit


@club_view(Role.OWNER)
def download_club(request: StaffRequest, club: Club) -> HttpResponse:
    return club_file_download(club)


@superuser_view
def upload_club(request: StaffRequest) -> HttpResponse:
    form = ClubFileForm(posted(request), request.FILES or None)

    def read() -> str:
        file = form.cleaned_data["file"]
        check_size(file.size)
        club = read_club(file.read(), request.user, form.cleaned_data["slug"])
        return reverse("staff:club", args=[club.slug])

    done = _("The club is imported. Invite its staff under Staff.")
    return submit(request, [form], read, done=done) or render(
        request, "transfer/club_file.html", {"form": form, "empty": _in_the_way(form)}
    )


def _in_the_way(form: ClubFileForm) -> list[Club]:
    """When the short name is taken: the clubs that could be deleted to free theirs."""
    return list(filter(is_empty, Club.objects.all())) if form.has_error("slug") else []
