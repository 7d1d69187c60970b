from django.db.models import QuerySet

from leagues.api.base import CLUB, ApiView, operation
from leagues.api.fields import Whole
from leagues.api.shapes import ModelInput, ModelOutput, changes_to, page_of
from leagues.decks import services as decks
from leagues.models import Deck, Role


class NewDeck(ModelInput):
    size = Whole(20, 52, required=False)

    class Meta:
        model = Deck
        fields = ("back", "pattern", "size", "name", "active")


class DeckDetails(ModelOutput):
    class Meta:
        model = Deck
        fields = ("id", *NewDeck.Meta.fields)


class DecksView(ApiView, at=CLUB + "decks/"):
    @operation("List decks", page_of(DeckDetails), role=Role.SCORER)
    def get(self) -> QuerySet[Deck]:
        return self.club.decks.all()

    @operation("Add a deck", DeckDetails, body=NewDeck, status=201, role=Role.DIRECTOR)
    def post(self) -> Deck:
        return decks.save_deck(Deck(club=self.club, **self.body), self.user)


class DeckView(ApiView, at=CLUB + "decks/<id:deck>/"):
    def find(self) -> None:
        self.deck = self.club.decks.get(pk=self.kwargs["deck"])

    @operation("Read a deck", DeckDetails, role=Role.SCORER)
    def get(self) -> Deck:
        return self.deck

    @operation("Change a deck", DeckDetails, body=changes_to(NewDeck), role=Role.DIRECTOR)
    def patch(self) -> Deck:
        return decks.save_deck(self.deck, self.user, self.body)

    @operation("Delete a deck", role=Role.DIRECTOR)
    def delete(self) -> None:
        decks.delete_deck(self.deck, self.user)
