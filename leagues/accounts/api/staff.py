from typing import Any

from django.urls import path, reverse
from rest_framework import serializers as out
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.accounts.services import links, staff
from leagues.api.base import CLUB, ApiView, attributes, operation
from leagues.api.fields import Input, OneOf, Output, Text
from leagues.api.paging import PageQuery, page, page_of
from leagues.hosting.addresses import shareable_url
from leagues.models import Membership, Role


class NewRole(Input):
    role = OneOf(Role.values)


class NewInvitation(NewRole):
    note = Text(80, required=False, allow_blank=True, help_text="Whom it is for.")


class StaffMember(Output):
    id = out.IntegerField()
    username = out.CharField()
    role = out.ChoiceField(Role.values)


class Invitation(Output):
    id = out.IntegerField()
    role = out.ChoiceField(Role.values)
    note = out.CharField()
    expires_at = out.DateTimeField()


class InvitationLink(Output):
    url = out.CharField(help_text="Shown only now. It works once.")


def describe(member: Membership) -> dict[str, Any]:
    return attributes(member, StaffMember, username=member.user.username)


class StaffView(ApiView):
    @operation("List the staff", page_of(StaffMember), query=[PageQuery], role=Role.OWNER)
    def get(self, request: Request, **_: Any) -> Response:
        rows = self.club(Role.OWNER).memberships.select_related("user").order_by("pk")
        return page(self, rows, lambda members: list(map(describe, members)))


class StaffMemberView(ApiView):
    @operation("Change someone's role", StaffMember, body=NewRole, role=Role.OWNER)
    def patch(self, request: Request, member: int, **_: Any) -> Response:
        row = self.club(Role.OWNER).memberships.get(pk=member)
        staff.change_role(row, Role(self.body(NewRole)["role"]), self.user)
        return Response(describe(row))

    @operation("Take someone off the staff", role=Role.OWNER)
    def delete(self, request: Request, member: int, **_: Any) -> Response:
        staff.remove(self.club(Role.OWNER).memberships.get(pk=member), self.user)
        return Response(status=204)


class InvitationsView(ApiView):
    @operation("List open invitations", page_of(Invitation), query=[PageQuery], role=Role.OWNER)
    def get(self, request: Request, **_: Any) -> Response:
        rows = links.open_invitations(self.club(Role.OWNER))
        return page(self, rows, lambda found: [attributes(link, Invitation) for link in found])

    @operation("Invite someone", InvitationLink, body=NewInvitation, status=201, role=Role.OWNER)
    def post(self, request: Request, **_: Any) -> Response:
        club = self.club(Role.OWNER)
        secret = links.invite(self.user, club, **self.body(NewInvitation))
        url = shareable_url(request, reverse("accounts:link", args=[secret]))
        return Response({"url": url}, 201)


class InvitationView(ApiView):
    @operation("Withdraw an invitation", role=Role.OWNER)
    def delete(self, request: Request, link: int, **_: Any) -> Response:
        club = self.club(Role.OWNER)
        links.withdraw(club, links.open_invitations(club).get(pk=link).pk)
        return Response(status=204)


urlpatterns = [
    path(CLUB + "staff/", StaffView.as_view(), name="staff"),
    path(CLUB + "staff/<id:member>/", StaffMemberView.as_view(), name="member"),
    path(CLUB + "invitations/", InvitationsView.as_view(), name="invitations"),
    path(CLUB + "invitations/<id:link>/", InvitationView.as_view(), name="invitation"),
]
