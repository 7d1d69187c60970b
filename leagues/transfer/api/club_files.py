"""A whole club as one file, out and in."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers as out

from leagues.api.base import CLUB, ApiView, operation
from leagues.api.fields import Slug
from leagues.api.shapes import Input, Output
from leagues.api.uploads import File, UploadView
from leagues.models import Club, Role
from leagues.transfer.display import exports
from leagues.transfer.services.club_file.reading import check_size, read_club


class ClubFileOptions(Input):
    slug = Slug(required=False, help_text="Another short name for the club.")


class ClubFileUpload(Output):
    file = File()
    options = ClubFileOptions(required=False)


class MovedClub(Output):
    slug = out.CharField()
    name = out.CharField()


class ClubFileView(ApiView, at=CLUB + "file/"):
    @operation("Download the whole club", OpenApiTypes.OBJECT, role=Role.OWNER)
    def get(self) -> HttpResponse:
        return exports.club_file_download(self.club)


class ClubFilesView(UploadView, at="club-files/"):
    @operation(
        "Create a club from its file (superusers)",
        MovedClub,
        body=ClubFileUpload,
        status=201,
        role=Role.OWNER,
    )
    def post(self) -> Club:
        check_size(self.file.size)
        return read_club(self.file.read(), self.user, self.body.get("slug"))
