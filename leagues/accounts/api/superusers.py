from django.db.models import QuerySet
from rest_framework import serializers as out

from leagues.accounts.services import superusers
from leagues.api.base import ApiView, operation
from leagues.api.fields import Text
from leagues.api.shapes import Input, Output, page_of
from leagues.models import Role, User


class NewSuperuser(Input):
    username = Text(150)


class Superuser(Output):
    id = out.IntegerField()
    username = out.CharField()


class SuperusersView(ApiView, at="superusers/"):
    @operation("List who runs the installation (superusers)", page_of(Superuser), role=Role.OWNER)
    def get(self) -> QuerySet[User]:
        return superusers.current()

    @operation(
        "Let an account run the installation (superusers)",
        Superuser,
        body=NewSuperuser,
        status=201,
        role=Role.OWNER,
    )
    def post(self) -> User:
        return superusers.appoint(self.body["username"], self.user)


class SuperuserView(ApiView, at="superusers/<id:account>/"):
    @operation("Stop an account running the installation (superusers)", role=Role.OWNER)
    def delete(self) -> None:
        """It is 409 for the last one."""
        superusers.dismiss(superusers.current().get(pk=self.kwargs["account"]), self.user)
