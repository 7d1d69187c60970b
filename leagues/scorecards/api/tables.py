"""What surrounds a match: opening a table, its decks, substitutes and link."""

from typing import Any

from django.urls import path
from rest_framework import serializers as out
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.api.base import EVENT, SCORECARD, ApiView, operation
from leagues.api.fields import LARGEST_ID, Id, Input, ListOf, Output
from leagues.api.paging import PageQuery, page, page_of
from leagues.decks import services as decks
from leagues.hosting.addresses import shareable_url
from leagues.models import Role, Scorecard, Substitute
from leagues.rounds.services import rounds
from leagues.scorecards.api.answers import (
    Card,
    describe_scorecard,
    describe_scorecards,
    in_order_of_play,
)
from leagues.scorecards.services import seats, table_links
from leagues.scorecards.services.editing import open_scorecard


class NewTable(Input):
    entries = ListOf(Id(), help_text="In seat order.")


class TableDecks(Input):
    decks = ListOf(Id(allow_null=True), help_text="One for the table, or in Snerts one a seat.")


class Substitution(Input):
    replaces = Id(help_text="A player at the table.")
    player = Id(allow_null=True, help_text="`null` gives the seat back.")


class CardQuery(PageQuery):
    round = out.IntegerField(required=False, min_value=1, max_value=10**6)
    entry = out.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)
    state = out.ChoiceField(
        Scorecard.State.values, required=False, help_text="Void ones come only when asked for."
    )


FILTERS = {"round": "round__number", "entry": "seats__entry", "state": "state"}


class StandIn(Output):
    replaces = out.IntegerField()
    player = out.IntegerField()


class StandIns(Output):
    substitutes = StandIn(many=True)


class TableLink(Output):
    url = out.CharField(allow_null=True, help_text="`null` while no link works.")


class ScorecardsView(ApiView):
    @operation("List an event's scorecards", page_of(Card), query=[CardQuery])
    def get(self, request: Request, **_: Any) -> Response:
        event, asked = self.event(), self.query(CardQuery)
        rows = in_order_of_play(event).filter(
            **{FILTERS[name]: asked[name] for name in asked.keys() & FILTERS}
        )
        if "state" not in asked:
            rows = rows.exclude(state=Scorecard.State.VOID)
        ids = rows.values_list("pk", flat=True)
        return page(
            self, ids, lambda found: describe_scorecards(event, in_order_of_play(event, found))
        )

    @operation("Open a table in free play", Card, body=NewTable, status=201, role=Role.SCORER)
    def post(self, request: Request, **_: Any) -> Response:
        scorecard = rounds.add_table(
            self.event(Role.SCORER), self.body(NewTable)["entries"], self.user
        )
        return Response(describe_scorecard(open_scorecard(scorecard.pk)), 201)


class TableDecksView(ApiView):
    @operation("Say which decks a table has", Card, body=TableDecks, role=Role.SCORER)
    def put(self, request: Request, **_: Any) -> Response:
        scorecard = self.scorecard(Role.SCORER)
        decks.assign_decks(scorecard, self.body(TableDecks)["decks"], self.user)
        return Response(describe_scorecard(open_scorecard(scorecard.pk)))


class HandOutDecksView(ApiView):
    @operation("Hand out free decks to a table", Card, role=Role.SCORER)
    def post(self, request: Request, **_: Any) -> Response:
        scorecard = self.scorecard(Role.SCORER)
        decks.hand_out_decks(scorecard, self.user)
        return Response(describe_scorecard(open_scorecard(scorecard.pk)))


def stand_ins(scorecard: Scorecard) -> Response:
    rows = Substitute.objects.filter(seat__scorecard=scorecard).order_by("pk")
    return Response({"substitutes": list(rows.values("replaces", "player"))})


class SubstitutesView(ApiView):
    @operation("See who plays for whom", StandIns, role=Role.SCORER)
    def get(self, request: Request, **_: Any) -> Response:
        return stand_ins(self.scorecard(Role.SCORER))

    @operation("Let someone play for another", StandIns, body=Substitution, role=Role.SCORER)
    def post(self, request: Request, **_: Any) -> Response:
        scorecard = self.scorecard(Role.SCORER)
        seats.set_substitute(scorecard, actor=self.user, **self.body(Substitution))
        return stand_ins(scorecard)


class TableLinkView(ApiView):
    @operation("Read the link for scoring at the table", TableLink, role=Role.SCORER)
    def get(self, request: Request, **_: Any) -> Response:
        scorecard = self.scorecard(Role.SCORER)
        link = table_links.link_paths(scorecard.event, [scorecard]).get(scorecard.pk)
        return Response({"url": link and shareable_url(request, link)})

    @operation("Replace the link with a new one", TableLink, role=Role.SCORER)
    def post(self, request: Request, **_: Any) -> Response:
        link = table_links.renew_link(self.scorecard(Role.SCORER), self.user)
        return Response({"url": shareable_url(request, link)})

    @operation("Revoke the link", role=Role.SCORER)
    def delete(self, request: Request, **_: Any) -> Response:
        table_links.revoke_link(self.scorecard(Role.SCORER), self.user)
        return Response(status=204)


urlpatterns = [
    path(EVENT + "scorecards/", ScorecardsView.as_view(), name="scorecards"),
    path(SCORECARD + "decks/", TableDecksView.as_view(), name="table_decks"),
    path(SCORECARD + "hand-out-decks/", HandOutDecksView.as_view(), name="hand_out_decks"),
    path(SCORECARD + "substitutes/", SubstitutesView.as_view(), name="substitutes"),
    path(SCORECARD + "link/", TableLinkView.as_view(), name="table_link"),
]
