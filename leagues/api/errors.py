"""One shape for every error: `{"error": {"code", "message", "field", "deal"}}`."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied, TooManyFieldsSent
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions, serializers
from rest_framework.response import Response

from games.errors import Conflict, Refusal
from games.referee import IllegalRecord
from leagues.api.shapes import Json, Output
from leagues.core.confirming import NeedsConfirmation, Voided
from leagues.core.naming import wording_for
from leagues.core.wording import Translated, words
from leagues.scorecards.services.editing import StaleVersion
from leagues.transfer.spreadsheets.questions import Question

FAULTS = {
    400: "Bad input.",
    401: "The token is missing or unknown.",
    403: "The caller's role does not allow this.",
    404: "It does not exist, or it is private.",
    409: "It conflicts with the current state.",
    413: "The body is too large.",
    429: "Too many writes. See `Retry-After`.",
    503: "The database cannot be reached. See `Retry-After`.",
}


class VoidedItem(Output):
    kind = serializers.CharField(help_text="`deal` or `scorecard`.")
    id = serializers.IntegerField(help_text="The deal's number, or the scorecard's id.")
    description = serializers.CharField()


class SheetReading(Output):
    reading = serializers.CharField()
    options = serializers.DictField(help_text="Add these to the import's options to choose it.")
    rows = serializers.ListField(child=serializers.CharField(), help_text="As it would read them.")


class Fault(Output):
    code = serializers.CharField(help_text="Stable, for programs.")
    message = serializers.CharField(help_text="For people, in the language of `Accept-Language`.")
    field = serializers.CharField(allow_null=True)
    deal = serializers.IntegerField(allow_null=True, help_text="Counts from 1.")
    side = serializers.IntegerField(required=False, help_text="Counts from 0.")
    move = serializers.IntegerField(required=False, allow_null=True, help_text="Counts from 1.")
    version = serializers.IntegerField(required=False, help_text="The current one.")
    voids = VoidedItem(many=True, required=False, help_text="What `confirm` would void.")
    alternatives = SheetReading(many=True, required=False, help_text="Ways to read a spreadsheet.")
    sheet = serializers.CharField(required=False, help_text="The one that a question is about.")


class Error(Output):
    error = Fault()


def error_response(
    status: int, code: str, message: str, field: str | None = None, **details: Any
) -> Response:
    error = {"code": code, "message": message, "field": field, "deal": None, **details}
    return Response({"error": error}, status)


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    """An error not listed here is a bug or an outage. Django logs it, and answers 500 or 503."""
    match error:
        case Refusal():
            return _refusal(error, getattr(context["view"], "staff_of", None))
        case Http404() | ObjectDoesNotExist():
            return error_response(404, "not_found", _("There is nothing at this address."))
        case PermissionDenied():
            return error_response(403, "forbidden", _("Your role does not allow this."))
        case TooManyFieldsSent():
            return error_response(400, "too_many_fields", _("The query is too long."))
        case exceptions.ValidationError():
            return _invalid(error.detail)
        case exceptions.APIException():
            code = getattr(error.detail, "code", error.default_code)
            response = error_response(error.status_code, code, str(error.detail))
            if error.status_code == 401:
                response["WWW-Authenticate"] = "Token"
            if wait := getattr(error, "wait", None):
                response["Retry-After"] = str(wait)
            return response
    return None


def describe_voided(voided: Iterable[Voided], wording: Translated) -> list[Json]:
    return [
        {"kind": each.kind, "id": each.key, "description": wording(each.description)}
        for each in voided
    ]


def _refusal(refusal: Refusal, club_id: int | None) -> Response:
    """People are named only to their own club's staff."""
    wording = wording_for(refusal.message, club_id) if club_id else words
    details: dict[str, Any] = {"deal": refusal.deal}
    if refusal.side is not None:
        details["side"] = refusal.side
    match refusal:
        case IllegalRecord():
            details["move"] = refusal.move
        case StaleVersion():
            details["version"] = refusal.current
        case NeedsConfirmation():
            details["voids"] = describe_voided(refusal.voided, wording)
        case Question():
            details["sheet"] = refusal.sheet
            details["alternatives"] = [
                {"reading": words(a.label), "options": a.answer, "rows": list(map(words, a.rows))}
                for a in refusal.alternatives
            ]
    status = 409 if isinstance(refusal, Conflict) else 400
    return error_response(status, refusal.code, wording(refusal.message), refusal.field, **details)


def _invalid(detail: Any) -> Response:
    """The first fault, under the innermost name that leads to it."""
    field = None
    while isinstance(detail, dict | list):
        if isinstance(detail, list):
            detail = next(filter(None, detail))
        else:
            name, detail = next(iter(detail.items()))
            field = name if isinstance(name, str) and name != "non_field_errors" else field
    message = f"{field}: {detail}" if field else str(detail)
    return error_response(400, detail.code or "invalid", message, field)
