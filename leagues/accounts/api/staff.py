from django.db.models import QuerySet
from django.urls import reverse
from rest_framework import serializers as out
from rest_framework.request import Request

from leagues.accounts.services import links, staff
from leagues.api.base import CLUB, ApiView, operation
from leagues.api.fields import OneOf
from leagues.api.shapes import Json, ModelInput, ModelOutput, Output, page_of
from leagues.hosting.addresses import shareable_url
from leagues.models import Membership, OneTimeLink, Role


class NewRole(ModelInput):
    class Meta:
        model = Membership
        fields = ("role",)


class NewInvitation(ModelInput):
    role = OneOf(Role.choices)

    class Meta:
        model = OneTimeLink
        fields = ("role", "note")
        extra_kwargs = {"note": {"help_text": "Whom it is for."}}


class StaffMember(ModelOutput):
    username = out.CharField(source="user.username")

    class Meta:
        model = Membership
        fields = ("id", "role")


class Invitation(ModelOutput):
    class Meta:
        model = OneTimeLink
        fields = ("id", "role", "note", "expires_at")


class InvitationLink(Output):
    url = out.CharField(help_text="Shown only now. It works once.")


class PasswordLink(InvitationLink):
    pass


def link_answer(request: Request, secret: str) -> Json:
    return {"url": shareable_url(request, reverse("accounts:link", args=[secret]))}


class OneMember(ApiView):
    def find(self) -> None:
        self.member = self.club.memberships.get(pk=self.kwargs["member"])


class StaffView(ApiView, at=CLUB + "staff/"):
    @operation("List the staff", page_of(StaffMember), role=Role.OWNER)
    def get(self) -> QuerySet[Membership]:
        return self.club.memberships.select_related("user").order_by("pk")


class StaffMemberView(OneMember, at=CLUB + "staff/<id:member>/"):
    @operation("Change someone's role", StaffMember, body=NewRole, role=Role.OWNER)
    def patch(self) -> Membership:
        staff.change_role(self.member, Role(self.body["role"]), self.user)
        return self.member

    @operation("Take someone off the staff", role=Role.OWNER)
    def delete(self) -> None:
        staff.remove(self.member, self.user)


class PasswordLinkView(OneMember, at=CLUB + "staff/<id:member>/password-link/"):
    @operation("Make a link for a new password", PasswordLink, status=201, role=Role.OWNER)
    def post(self) -> Json:
        """It is 409 if the account also serves a club that the caller does not own."""
        return link_answer(self.request, links.for_new_password(self.user, self.member))


class InvitationsView(ApiView, at=CLUB + "invitations/"):
    @operation("List open invitations", page_of(Invitation), role=Role.OWNER)
    def get(self) -> list[OneTimeLink]:
        return links.open_invitations(self.club)

    @operation("Invite someone", InvitationLink, body=NewInvitation, status=201, role=Role.OWNER)
    def post(self) -> Json:
        return link_answer(self.request, links.invite(self.user, self.club, **self.body))


class InvitationView(ApiView, at=CLUB + "invitations/<id:link>/"):
    @operation("Withdraw an invitation", role=Role.OWNER)
    def delete(self) -> None:
        invitation = links.unused_invitations(self.club).get(pk=self.kwargs["link"])
        links.withdraw(self.club, invitation.pk)
