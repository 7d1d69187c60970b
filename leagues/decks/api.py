from typing import Any

from django.urls import path
from rest_framework import serializers as out
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.api.base import CLUB, ApiView, assign, attributes, operation
from leagues.api.fields import Flag, Input, OneOf, Output, Text, Whole, changes_to
from leagues.api.paging import PageQuery, page, page_of
from leagues.decks import services as decks
from leagues.models import Deck, Role


class NewDeck(Input):
    back = Text(60, help_text="What the backs look like.")
    pattern = OneOf(Deck.Pattern.values, required=False)
    size = Whole(20, 52, required=False)
    name = Text(60, required=False, allow_blank=True)
    active = Flag(required=False)


DeckChanges = changes_to(NewDeck)


class DeckDetails(Output):
    id = out.IntegerField()
    back = out.CharField()
    pattern = out.ChoiceField(Deck.Pattern.values)
    size = out.IntegerField()
    name = out.CharField()
    active = out.BooleanField()


class DecksView(ApiView):
    @operation("List decks", page_of(DeckDetails), query=[PageQuery], role=Role.SCORER)
    def get(self, request: Request, **_: Any) -> Response:
        rows = self.club(Role.SCORER).decks.all()
        return page(self, rows, lambda found: [attributes(deck, DeckDetails) for deck in found])

    @operation("Add a deck", DeckDetails, body=NewDeck, status=201, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        deck = Deck(club=self.club(Role.DIRECTOR), **self.body(NewDeck))
        return Response(attributes(decks.save_deck(deck, self.user), DeckDetails), 201)


class DeckView(ApiView):
    @operation("Read a deck", DeckDetails, role=Role.SCORER)
    def get(self, request: Request, deck: int, **_: Any) -> Response:
        return Response(attributes(self.club(Role.SCORER).decks.get(pk=deck), DeckDetails))

    @operation("Change a deck", DeckDetails, body=DeckChanges, role=Role.DIRECTOR)
    def patch(self, request: Request, deck: int, **_: Any) -> Response:
        row = assign(self.club(Role.DIRECTOR).decks.get(pk=deck), self.body(DeckChanges))
        return Response(attributes(decks.save_deck(row, self.user), DeckDetails))

    @operation("Delete a deck", role=Role.DIRECTOR)
    def delete(self, request: Request, deck: int, **_: Any) -> Response:
        decks.delete_deck(self.club(Role.DIRECTOR).decks.get(pk=deck), self.user)
        return Response(status=204)


urlpatterns = [
    path(CLUB + "decks/", DecksView.as_view(), name="decks"),
    path(CLUB + "decks/<id:deck>/", DeckView.as_view(), name="deck"),
]
