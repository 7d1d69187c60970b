"""`Authorization: Token …`. Sessions are not accepted, so there is no request to forge."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from leagues.accounts.services import tokens
from leagues.core.access import Visitor
from leagues.models import Player
from leagues.personal.services import links


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Visitor, Player | None] | None:
        """The holder of a personal link has no account, and comes as `request.auth`."""
        scheme, _space, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() not in ("token", "bearer"):
            return None
        if player := links.authenticate(secret.strip()):
            return AnonymousUser(), player
        user = tokens.authenticate(secret.strip())
        if user is None:
            raise AuthenticationFailed(_("This token is unknown or has been revoked."), "bad_token")
        return user, None

    def authenticate_header(self, request: Request) -> str:
        return "Token"


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": "`Token <secret>`, from your account page or `kibitz token USERNAME`. "
            "A player’s is the last part of their personal link.",
        }
