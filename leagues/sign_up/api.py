from django.http import Http404
from django.urls import reverse
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers as out
from rest_framework.request import Request
from rest_framework.response import Response

from games.errors import Refusal
from games.messages import say
from leagues.api.base import EVENT, ApiView, operation
from leagues.api.errors import error_response
from leagues.api.fields import Id, ListOf, Text, Whole, numbers
from leagues.api.shapes import Confirmable, Input, Json, Output, PageQuery, page_of
from leagues.core.actors import VISITOR
from leagues.core.wording import words
from leagues.events.api.money import exact_amount, in_digits
from leagues.hosting.addresses import client_address, shareable_url
from leagues.models import LONGEST_NAME, Role, SignUp
from leagues.sign_up.display import Line, lines_of, offer_of
from leagues.sign_up.services import places, reviewing, sign_ups
from leagues.sign_up.services.limits import TooFast
from leagues.sign_up.services.waiting_list import position

SIGN_UPS = EVENT + "sign-ups/"
SIGN_UP = SIGN_UPS + "<id:sign_up>/"
PRIVATE = {"Cache-Control": "no-store", "X-Robots-Tag": "noindex"}
KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Random text. A retry with the same key and name gets the same link.",
)


class NewSignUp(Input):
    name = Text(LONGEST_NAME, help_text="Partners are joined by ` & `.")
    tickets = Whole(1, 100, default=1, help_text="Where the format lets a person hold several.")


class SignUpMatch(Input):
    player = Id(allow_null=True, help_text="The member, or null for someone new to the club.")
    newcomer = Id(required=False, help_text="Which partner is meant, from `newcomers`.")


class SomeSignUps(Input):
    sign_ups = ListOf(Id(), required=False, help_text="Default: all.")


class SignUpQuery(PageQuery):
    state = out.ChoiceField(SignUp.State.values, required=False)


class TicketQuery(out.Serializer[Json]):
    ticket = out.IntegerField(required=False, help_text="An `id` in `tickets`. Default: all.")


class Ticket(Output):
    id = out.IntegerField()
    state = out.ChoiceField(SignUp.State.values)
    position = out.IntegerField(allow_null=True, help_text="On the waiting list, from 1.")
    withdrawn = out.BooleanField()


class OwnSignUp(Ticket):
    """The first ticket's fields, and every ticket."""

    name = out.CharField()
    link = out.CharField(help_text="A private page. Its last part is the `secret`.")
    tickets = Ticket(many=True)


class SignUpDetails(Ticket):
    name = out.CharField()
    at = out.DateTimeField()
    entry = out.IntegerField(allow_null=True)
    player = out.IntegerField(allow_null=True, help_text="The member, once that is known.")
    newcomers = numbers(help_text="The players that it made, until staff say who they are.")
    sender = out.IntegerField(allow_null=True, help_text="Equal where many came from one address.")
    clearable = out.BooleanField()


class SignUpCount(Output):
    count = out.IntegerField()


class Places(Output):
    open = out.BooleanField()
    closed_because = out.CharField(allow_null=True)
    capacity = out.IntegerField(allow_null=True)
    places_left = out.IntegerField(allow_null=True)
    waiting = out.IntegerField()
    tickets = out.IntegerField(help_text="The most for one person.")
    fee = exact_amount(allow_null=True)
    currency = out.CharField()


def _ticket(row: SignUp, place: int | None) -> Json:
    withdrawn = bool(row.entry and row.entry.withdrawn)
    return {"id": row.pk, "state": row.state, "position": place, "withdrawn": withdrawn}


def _own(request: Request, secret: str, rows: list[SignUp]) -> Json:
    tickets = [_ticket(row, position(row)) for row in rows]
    link = shareable_url(request, reverse("sign_up:own", args=[secret]))
    return tickets[0] | {"name": rows[0].name, "link": link, "tickets": tickets}


def _describe(line: Line) -> Json:
    return _ticket(line.sign_up, line.position) | {
        "name": line.name,
        "at": line.sign_up.at,
        "entry": line.sign_up.entry_id,
        "player": line.member and line.member.pk,
        "newcomers": [player.pk for player in line.newcomers],
        "sender": line.sender,
        "clearable": line.is_clearable,
    }


class PlacesView(ApiView, at=EVENT + "places/"):
    @operation("Read whether sign-up is open, and the places left", Places)
    def get(self) -> Response:
        event, offer = self.event, offer_of(self.event)
        return self.cached(
            {
                "open": offer.is_open,
                "closed_because": offer.closed_because and words(offer.closed_because),
                "capacity": event.capacity,
                "places_left": offer.places_left,
                "waiting": offer.waiting,
                "tickets": places.most_tickets(event),
                "fee": in_digits(event.fee),
                "currency": event.club.currency,
            }
        )


class SignUpsView(ApiView, at=SIGN_UPS):
    @operation(
        "List sign-ups, in order", page_of(SignUpDetails), query=SignUpQuery, role=Role.DIRECTOR
    )
    def get(self) -> Json:
        wanted = self.query.get("state")
        lines = [each for each in lines_of(self.event) if wanted in (None, each.sign_up.state)]
        return self.page(lines, lambda found: list(map(_describe, found)))

    @operation("Sign up, with no token", OwnSignUp, body=NewSignUp, parameters=[KEY], status=201)
    def post(self) -> Response:
        address, key = client_address(self.request), self.request.headers.get("Idempotency-Key")
        try:
            secret, rows = sign_ups.sign_up_stranger(
                self.event,
                actor=VISITOR if self.public else self.user,
                address=address,
                # A key that is easy to guess must not give the link to someone elsewhere.
                key=f"{address} {key}" if key else "",
                **self.body,
            )
        except TooFast as refusal:
            response = error_response(429, refusal.code, words(refusal.message))
            response["Retry-After"] = refusal.seconds
            return response
        return Response(_own(self.request, secret, rows), 201, headers=PRIVATE)


class OwnSignUpView(ApiView, at="sign-ups/<slug:secret>/"):
    def find(self) -> None:
        self.tickets = sign_ups.find_by_link(self.kwargs["secret"])
        if not self.tickets:
            raise Http404

    @operation("Read a sign-up by its private link", OwnSignUp)
    def get(self) -> Response:
        return Response(_own(self.request, self.kwargs["secret"], self.tickets), headers=PRIVATE)

    @operation("Cancel a sign-up by its private link", query=TicketQuery)
    def delete(self) -> None:
        going = [each for each in self.tickets if self.query.get("ticket") in (None, each.pk)]
        if not going:
            raise Http404
        sign_ups.cancel_tickets(going, VISITOR)


class ApproveAllView(ApiView, at=SIGN_UPS + "approve/"):
    @operation("Approve the pending sign-ups", SignUpCount, body=SomeSignUps, role=Role.DIRECTOR)
    def post(self) -> Json:
        return {
            "count": len(reviewing.approve_all(self.event, self.user, self.body.get("sign_ups")))
        }


class ClearView(ApiView, at=SIGN_UPS + "clear/"):
    @operation("Clear strangers' sign-ups away", SignUpCount, body=SomeSignUps, role=Role.DIRECTOR)
    def post(self) -> Json:
        """Those that are `clearable` go, with their entries and the players they made."""
        return {"count": reviewing.clear_away(self.event, self.user, self.body.get("sign_ups"))}


class SignUpBase(ApiView):
    def find(self) -> None:
        self.sign_up = self.event.sign_ups.get(pk=self.kwargs["sign_up"])

    def answer(self) -> Json:
        for line in lines_of(self.event):
            if line.sign_up == self.sign_up:
                return _describe(line)
        raise Http404


class SignUpView(SignUpBase, at=SIGN_UP):
    @operation("Read a sign-up", SignUpDetails, role=Role.DIRECTOR)
    def get(self) -> Json:
        return self.answer()

    @operation("Decline or cancel a sign-up", role=Role.DIRECTOR)
    def delete(self) -> None:
        sign_ups.cancel(self.sign_up, self.user)


class ApproveView(SignUpBase, at=SIGN_UP + "approve/"):
    @operation(
        "Enter a pending or waiting sign-up", SignUpDetails, body=Confirmable, role=Role.DIRECTOR
    )
    def post(self) -> Json:
        """Going beyond the capacity needs `confirm`."""
        reviewing.approve(self.sign_up, self.user, **self.body)
        return self.answer()


class MatchView(SignUpBase, at=SIGN_UP + "match/"):
    @operation(
        "Say which member a stranger is", SignUpDetails, body=SignUpMatch, role=Role.DIRECTOR
    )
    def post(self) -> Json:
        wanted = self.body.pop("player")
        member = self.event.club.players.filter(pk=wanted).first()
        if wanted and member is None:
            raise Refusal(say("unknown_player", "The club has no such player."), "player")
        reviewing.match(self.sign_up, member, self.user, **self.body)
        return self.answer()
