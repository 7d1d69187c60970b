"""What surrounds a match: opening a table, its decks, substitutes and link."""

from rest_framework import serializers as out

from games.errors import Refusal
from games.messages import say
from leagues.api.base import EVENT, SCORECARD, ApiView, operation
from leagues.api.fields import LARGEST_ID, Flag, Id, ListOf, Side, texts
from leagues.api.shapes import Input, Json, Output, PageQuery, page_of
from leagues.core.naming import wording_for
from leagues.decks import services as decks
from leagues.hosting.addresses import shareable_url
from leagues.models import Role, Scorecard, Substitute
from leagues.rounds.services import rounds
from leagues.rounds.services.cautions import still_playing_elsewhere
from leagues.scorecards.api.answers import (
    ScorecardDetails,
    describe_afresh,
    describe_scorecards,
    in_order_of_play,
)
from leagues.scorecards.services import seats, table_links


class Seating(Input):
    confirm = Flag(default=True, help_text="If false, someone still at another table is 409.")


class NewTable(Seating):
    """Give one of `entries` and `sides`."""

    entries = ListOf(Id(), required=False, help_text="In seat order, each a side of its own.")
    sides = ListOf(Side(), required=False, help_text="The entries that score together.")


class OpenedTable(ScorecardDetails):
    warnings = texts(help_text="Who is still at another open table.")


class TableDecks(Input):
    decks = ListOf(Id(allow_null=True), help_text="One for the table, or in Snerts one a side.")


class Substitution(Seating):
    replaces = Id(help_text="A player at the table.")
    player = Id(allow_null=True, help_text="`null` gives the seat back.")


class ScorecardQuery(PageQuery):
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


class ScorecardsView(ApiView, at=EVENT + "scorecards/"):
    @operation("List an event's scorecards", page_of(ScorecardDetails), query=ScorecardQuery)
    def get(self) -> Json:
        event, asked = self.event, self.query
        wanted = {FILTERS[name]: asked[name] for name in asked.keys() & FILTERS}
        rows = in_order_of_play(event).filter(**wanted)
        if "state" not in asked:
            rows = rows.exclude(state=Scorecard.State.VOID)
        ids = rows.values_list("pk", flat=True)
        return self.page(ids, lambda ids: describe_scorecards(in_order_of_play(event, ids)))

    @operation("Open one more table", OpenedTable, body=NewTable, status=201, role=Role.SCORER)
    def post(self) -> Json:
        """In a format with a draw, for entries that have no table in the latest round.

        On a ladder, `entries` are the challenger and the defender, and it is 409 unless the
        defender is within reach and neither has a challenge open.
        """
        given = [name for name in ("entries", "sides") if name in self.body]
        if len(given) != 1:
            kinds = ("entries", "sides")
            message = say("entries_or_sides", "Give exactly one of: %(kinds)s.", kinds=kinds)
            raise Refusal(message, given[-1] if given else "entries")
        field, confirm = given[0], self.body["confirm"]
        scorecard = rounds.add_table(
            self.event, self.body[field], self.user, confirm=confirm, field=field
        )
        opened = describe_afresh(scorecard)
        busy = still_playing_elsewhere(scorecard, opened["entries"])
        warnings = [wording_for(busy, self.event.club_id)(busy)] if busy else []
        return opened | {"warnings": warnings}


class TableDecksView(ApiView, at=SCORECARD + "decks/"):
    @operation("Say which decks a table has", ScorecardDetails, body=TableDecks, role=Role.SCORER)
    def put(self) -> Json:
        decks.assign_decks(self.scorecard, self.body["decks"], self.user)
        return describe_afresh(self.scorecard)


class HandOutDecksView(ApiView, at=SCORECARD + "hand-out-decks/"):
    @operation("Hand out free decks to a table", ScorecardDetails, role=Role.SCORER)
    def post(self) -> Json:
        decks.hand_out_decks(self.scorecard, self.user)
        return describe_afresh(self.scorecard)


def stand_ins(scorecard: Scorecard) -> Json:
    rows = Substitute.objects.filter(seat__scorecard=scorecard).order_by("pk")
    return {"substitutes": list(rows.values("replaces", "player"))}


class SubstitutesView(ApiView, at=SCORECARD + "substitutes/"):
    @operation("See who plays for whom", StandIns, role=Role.SCORER)
    def get(self) -> Json:
        return stand_ins(self.scorecard)

    @operation("Let someone play for another", StandIns, body=Substitution, role=Role.SCORER)
    def post(self) -> Json:
        seats.set_substitute(self.scorecard, actor=self.user, **self.body)
        return stand_ins(self.scorecard)


class TableLinkView(ApiView, at=SCORECARD + "link/"):
    @operation("Read the link for scoring at the table", TableLink, role=Role.SCORER)
    def get(self) -> Json:
        link = table_links.link_paths(self.event, [self.scorecard]).get(self.scorecard.pk)
        return {"url": link and shareable_url(self.request, link)}

    @operation("Replace the link with a new one", TableLink, role=Role.SCORER)
    def post(self) -> Json:
        link = table_links.renew_link(self.scorecard, self.user)
        return {"url": shareable_url(self.request, link)}

    @operation("Revoke the link", role=Role.SCORER)
    def delete(self) -> None:
        table_links.revoke_link(self.scorecard, self.user)
