from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.urls import path
from rest_framework import serializers as out
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.api.base import CLUB, ApiView, assign, attributes, operation
from leagues.api.fields import Input, OneOf, Output, Slug, Text, changes_to
from leagues.api.paging import PageQuery, page, page_of
from leagues.clubs import services as clubs
from leagues.core import access
from leagues.models import Club, Event, Role
from leagues.models.clubs import LONGEST_NAME


class NewClub(Input):
    slug = Slug()
    name = Text(LONGEST_NAME)
    time_zone = Text(64, required=False, help_text="Such as Europe/Vienna. Default: UTC.")
    language = OneOf([code for code, _ in settings.LANGUAGES], required=False)
    description = Text(2000, required=False, allow_blank=True)


ClubChanges = changes_to(NewClub)


class ClubDetails(Output):
    slug = out.CharField()
    name = out.CharField()
    time_zone = out.CharField()
    language = out.CharField()
    description = out.CharField()


class ClubsView(ApiView):
    @operation(
        "List your clubs and those with public events", page_of(ClubDetails), query=[PageQuery]
    )
    def get(self, request: Request) -> Response:
        own = access.clubs_of(request.user).values("pk")
        published = Event.objects.filter(public=True).values("club")
        rows = Club.objects.filter(Q(pk__in=own) | Q(pk__in=published))
        return page(self, rows, lambda found: [attributes(club, ClubDetails) for club in found])

    @operation("Create a club (superusers)", ClubDetails, body=NewClub, status=201, role=Role.OWNER)
    def post(self, request: Request) -> Response:
        if not self.user.is_superuser:
            raise PermissionDenied
        club = clubs.save_club(Club(**self.body(NewClub)), self.user)
        return Response(attributes(club, ClubDetails), 201)


class ClubView(ApiView):
    @operation("Read a club", ClubDetails)
    def get(self, request: Request, **_: Any) -> Response:
        return Response(attributes(self.club(), ClubDetails))

    @operation("Change a club", ClubDetails, body=ClubChanges, role=Role.OWNER)
    def patch(self, request: Request, **_: Any) -> Response:
        club = assign(self.club(Role.OWNER), self.body(ClubChanges))
        return Response(attributes(clubs.save_club(club, self.user), ClubDetails))


urlpatterns = [
    path("clubs/", ClubsView.as_view(), name="clubs"),
    path(CLUB, ClubView.as_view(), name="club"),
]
