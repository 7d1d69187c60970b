"""A whole club as one file, out and in."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.api.base import CLUB, ApiView, operation
from leagues.api.fields import Input, Output, Slug
from leagues.api.uploads import File, UploadView
from leagues.models import Role
from leagues.transfer.display import exports
from leagues.transfer.services.club_file.reading import check_size, read_club


class ClubFileOptions(Input):
    slug = Slug(required=False, help_text="Another short name for the club.")


class ClubFileUpload(Output):
    file = File()
    options = ClubFileOptions(required=False)


class MovedClub(Output):
    slug = serializers.CharField()
    name = serializers.CharField()


class ClubFileView(ApiView):
    @operation("Download the whole club", OpenApiTypes.OBJECT, role=Role.OWNER)
    def get(self, request: Request, **_: Any) -> HttpResponse:
        return exports.club_file_download(self.club(Role.OWNER))


class ClubFilesView(UploadView):
    @operation(
        "Create a club from its file (superusers)", MovedClub, body=ClubFileUpload, status=201
    )
    def post(self, request: Request) -> Response:
        if not self.user.is_superuser:
            raise PermissionDenied
        file, given = self.upload(ClubFileOptions)
        check_size(file.size)
        club = read_club(file.read(), self.user, given.get("slug"))
        return Response({"slug": club.slug, "name": club.name}, 201)


urlpatterns = [
    path(CLUB + "file/", ClubFileView.as_view()),
    path("club-files/", ClubFilesView.as_view()),
]
