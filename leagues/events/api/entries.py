from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.urls import path
from rest_framework import serializers as out
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.api.base import EVENT, ApiView, operation
from leagues.api.fields import Flag, Id, Input, ListOf, Output, Text, Whole, numbers
from leagues.api.paging import PageQuery, page, page_of
from leagues.core.naming import entry_names
from leagues.events.services import entries, set_up
from leagues.models import Entry, EntryPlayer, Event, Role
from leagues.models.clubs import LONGEST_NAME

ENTRY = EVENT + "entries/<id:entry>/"
STAFF_ONLY = ("checked_in", "paid", "resting", "fixed_table")


class NewEntry(Input):
    players = ListOf(Id(), 12, min_length=1)
    team_name = Text(LONGEST_NAME, required=False, allow_blank=True)


class NewEntries(Input):
    players = ListOf(Id(), entries.MOST_ENTRIES, default=list, help_text="Each enters alone.")
    names = ListOf(
        Text(4 * LONGEST_NAME),
        entries.MOST_ENTRIES,
        default=list,
        help_text="One for each entry, partners joined by ` & `. Unknown names become members.",
    )


class EntryChanges(Input):
    team_name = Text(LONGEST_NAME, required=False, allow_blank=True)
    checked_in = Flag(required=False)
    paid = Flag(required=False)
    resting = Flag(required=False, help_text="Sits out the next round.")
    fixed_table = Whole(1, entries.HIGHEST_TABLE, required=False, allow_null=True)


class EntryQuery(PageQuery):
    withdrawn = out.BooleanField(required=False)


class EntryDetails(Output):
    """The optional fields are for staff only."""

    id = out.IntegerField()
    name = out.CharField()
    players = numbers()
    ticket = out.IntegerField()
    withdrawn = out.BooleanField()
    checked_in = out.BooleanField(required=False)
    paid = out.BooleanField(required=False)
    resting = out.BooleanField(required=False)
    fixed_table = out.IntegerField(required=False, allow_null=True)


class ChangedEntries(Output):
    entries = EntryDetails(many=True)


class EntriesBase(ApiView):
    def entry(self, least: Role | None = None) -> Entry:
        return self.event(least).entries.get(pk=self.kwargs["entry"])

    def describe(self, event: Event, rows: Sequence[Entry]) -> list[dict[str, Any]]:
        ids = [entry.pk for entry in rows]
        names = entry_names(event, public=self.public, only=ids)
        players = defaultdict(list)
        for member in EntryPlayer.objects.filter(entry__in=ids):
            players[member.entry_id].append(member.player_id)
        shown = ("ticket", "withdrawn", *(() if self.public else STAFF_ONLY))
        return [
            {"id": entry.pk, "name": names.get(entry.pk, ""), "players": players[entry.pk]}
            | {name: getattr(entry, name) for name in shown}
            for entry in rows
        ]

    def answer(self, entry: Entry, status: int = 200) -> Response:
        return Response(self.describe(entry.event, [entry])[0], status)


class EntriesView(EntriesBase):
    @operation("List entries", page_of(EntryDetails), query=[EntryQuery])
    def get(self, request: Request, **_: Any) -> Response:
        event = self.event()
        rows, asked = event.entries.all(), self.query(EntryQuery)
        if "withdrawn" in asked:
            rows = rows.filter(withdrawn_in__isnull=not asked["withdrawn"])
        return page(self, rows, lambda found: self.describe(event, found))

    @operation(
        "Enter a player or team", EntryDetails, body=NewEntry, status=201, role=Role.DIRECTOR
    )
    def post(self, request: Request, **_: Any) -> Response:
        event = self.event(Role.DIRECTOR)
        return self.answer(entries.add_entry(event, actor=self.user, **self.body(NewEntry)), 201)


class ManyEntriesView(EntriesBase):
    @operation(
        "Enter many at once", ChangedEntries, body=NewEntries, status=201, role=Role.DIRECTOR
    )
    def post(self, request: Request, **_: Any) -> Response:
        event, given = self.event(Role.DIRECTOR), self.body(NewEntries)
        made = set_up.enter_players(
            event, self.user, ticked=given["players"], pasted="\n".join(given["names"])
        )
        return Response({"entries": self.describe(event, made)}, 201)


class WithdrawMissingView(EntriesBase):
    @operation("Withdraw everyone who has not checked in", ChangedEntries, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        event = self.event(Role.DIRECTOR)
        gone = entries.withdraw_missing(event, self.user)
        return Response({"entries": self.describe(event, gone)})


class EntryView(EntriesBase):
    @operation("Read an entry", EntryDetails)
    def get(self, request: Request, **_: Any) -> Response:
        return self.answer(self.entry())

    @operation("Check in or change an entry", EntryDetails, body=EntryChanges, role=Role.DIRECTOR)
    def patch(self, request: Request, **_: Any) -> Response:
        entry = self.entry(Role.DIRECTOR)
        return self.answer(entries.update_entry(entry, self.user, **self.body(EntryChanges)))

    @operation("Remove an entry that was never drawn", role=Role.DIRECTOR)
    def delete(self, request: Request, **_: Any) -> Response:
        entries.remove_entry(self.entry(Role.DIRECTOR), self.user)
        return Response(status=204)


class WithdrawView(EntriesBase):
    @operation("Withdraw an entry, which keeps its results", EntryDetails, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        return self.answer(entries.withdraw(self.entry(Role.DIRECTOR), self.user))


class ReinstateView(EntriesBase):
    @operation("Take a withdrawal back", EntryDetails, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        return self.answer(entries.reinstate(self.entry(Role.DIRECTOR), self.user))


class RebuyView(EntriesBase):
    @operation("Give an entry that is out one more life", EntryDetails, role=Role.DIRECTOR)
    def post(self, request: Request, **_: Any) -> Response:
        return self.answer(entries.rebuy(self.entry(Role.DIRECTOR), self.user))


urlpatterns = [
    path(EVENT + "entries/", EntriesView.as_view(), name="entries"),
    path(EVENT + "entries/many/", ManyEntriesView.as_view(), name="many_entries"),
    path(EVENT + "entries/withdraw-missing/", WithdrawMissingView.as_view(), name="drop_missing"),
    path(ENTRY, EntryView.as_view(), name="entry"),
    path(ENTRY + "withdraw/", WithdrawView.as_view(), name="withdraw"),
    path(ENTRY + "reinstate/", ReinstateView.as_view(), name="reinstate"),
    path(ENTRY + "rebuy/", RebuyView.as_view(), name="rebuy"),
]
