from collections import defaultdict
from collections.abc import Sequence

from rest_framework import serializers as out

from games.errors import Refusal
from games.messages import say
from leagues.api.base import EVENT, ApiView, operation
from leagues.api.fields import Flag, Id, ListOf, Text, Whole, numbers
from leagues.api.shapes import Input, Json, ModelInput, ModelOutput, Output, PageQuery, page_of
from leagues.core.naming import entry_names
from leagues.core.start_numbers import start_numbers
from leagues.events.services import entries, rebuys, set_up
from leagues.models import LONGEST_NAME, Entry, EntryPlayer, Role
from leagues.teams.services.teams import enter_teams

ENTRY = EVENT + "entries/<id:entry>/"
STAFF_ONLY = ("checked_in", "paid", "rebuy_paid", "coming", "resting", "fixed_table")


class NewEntry(ModelInput):
    """Give `players`, or in a team event only `team`."""

    players = ListOf(Id(), 12, min_length=1, required=False)
    team = Id(required=False)

    class Meta:
        model = Entry
        fields = ("players", "team_name", "guest")

    def validate(self, given: Json) -> Json:
        if "team" not in given and "players" not in given:
            raise out.ValidationError({"players": self.error_messages["required"]}, "required")
        if "team" in given and len(given) > 1:
            raise Refusal(say("team_alone", "A team brings its own name and players."), "team")
        return given


class NewEntries(Input):
    players = ListOf(Id(), entries.MOST_ENTRIES, default=list, help_text="Each enters alone.")
    names = ListOf(
        Text(4 * LONGEST_NAME),
        entries.MOST_ENTRIES,
        default=list,
        help_text="One for each entry, partners joined by ` & `. Unknown names become members.",
    )
    guest = Flag(default=False, help_text="They all enter as guests.")


class EntryChanges(ModelInput):
    fixed_table = Whole(1, entries.HIGHEST_TABLE, required=False, allow_null=True)

    class Meta:
        model = Entry
        fields = ("team_name", "guest", *STAFF_ONLY)
        extra_kwargs = {"resting": {"help_text": "Sits out the next round."}}


class EntryQuery(PageQuery):
    withdrawn = out.BooleanField(required=False)


class EntryDetails(ModelOutput):
    """The optional fields are for staff only."""

    name = out.CharField()
    players = numbers(help_text="Empty for a team, whose boards name their own.")
    team = out.IntegerField(allow_null=True, help_text="In a team event.")
    start_number = out.IntegerField()
    withdrawn = out.BooleanField()

    class Meta:
        model = Entry
        fields = ("id", "ticket", "guest", *STAFF_ONLY)
        extra_kwargs = {name: {"required": False} for name in STAFF_ONLY}


class ChangedEntries(Output):
    entries = EntryDetails(many=True)


class EntriesBase(ApiView):
    def find(self) -> None:
        if "entry" in self.kwargs:
            self.entry = self.event.entries.get(pk=self.kwargs["entry"])

    def describe(self, rows: Sequence[Entry]) -> list[Json]:
        ids = [entry.pk for entry in rows]
        names = entry_names(self.event, public=self.public, only=ids)
        players, starts = defaultdict(list), start_numbers(self.event.pk)
        for member in EntryPlayer.objects.filter(entry__in=ids):
            players[member.entry_id].append(member.player_id)
        shown = ("ticket", "guest", "withdrawn", *(() if self.public else STAFF_ONLY))
        return [
            {"id": entry.pk, "name": names.get(entry.pk, ""), "players": players[entry.pk]}
            | {"start_number": starts.get(entry.pk, 0), "team": entry.team_id}
            | {name: getattr(entry, name) for name in shown}
            for entry in rows
        ]

    def answer(self, entry: Entry) -> Json:
        return self.describe([entry])[0]


class EntriesView(EntriesBase, at=EVENT + "entries/"):
    @operation("List entries", page_of(EntryDetails), query=EntryQuery)
    def get(self) -> Json:
        rows = self.event.entries.all()
        if "withdrawn" in self.query:
            rows = rows.filter(withdrawn_in__isnull=not self.query["withdrawn"])
        return self.page(rows, self.describe)

    @operation(
        "Enter a player or team", EntryDetails, body=NewEntry, status=201, role=Role.DIRECTOR
    )
    def post(self) -> Json:
        if "team" in self.body:
            return self.answer(*enter_teams(self.event, [self.body["team"]], self.user))
        return self.answer(entries.add_entry(self.event, actor=self.user, **self.body))


class ManyEntriesView(EntriesBase, at=EVENT + "entries/many/"):
    @operation(
        "Enter many at once", ChangedEntries, body=NewEntries, status=201, role=Role.DIRECTOR
    )
    def post(self) -> Json:
        ticked, pasted = self.body["players"], "\n".join(self.body["names"])
        made = set_up.enter_players(
            self.event, self.user, ticked=ticked, pasted=pasted, guest=self.body["guest"]
        )
        return {"entries": self.describe(made)}


class WithdrawMissingView(EntriesBase, at=EVENT + "entries/withdraw-missing/"):
    @operation("Withdraw everyone who has not checked in", ChangedEntries, role=Role.DIRECTOR)
    def post(self) -> Json:
        return {"entries": self.describe(entries.withdraw_missing(self.event, self.user))}


class EntryView(EntriesBase, at=ENTRY):
    @operation("Read an entry", EntryDetails)
    def get(self) -> Json:
        return self.answer(self.entry)

    @operation("Check in or change an entry", EntryDetails, body=EntryChanges, role=Role.DIRECTOR)
    def patch(self) -> Json:
        return self.answer(entries.update_entry(self.entry, self.user, **self.body))

    @operation("Remove an entry that was never drawn", role=Role.DIRECTOR)
    def delete(self) -> None:
        entries.remove_entry(self.entry, self.user)


class WithdrawView(EntriesBase, at=ENTRY + "withdraw/"):
    @operation("Withdraw an entry, which keeps its results", EntryDetails, role=Role.DIRECTOR)
    def post(self) -> Json:
        return self.answer(entries.withdraw(self.entry, self.user))


class ReinstateView(EntriesBase, at=ENTRY + "reinstate/"):
    @operation("Take a withdrawal back", EntryDetails, role=Role.DIRECTOR)
    def post(self) -> Json:
        return self.answer(entries.reinstate(self.entry, self.user))


class RebuyView(EntriesBase, at=ENTRY + "rebuy/"):
    @operation("Let an entry that has just gone out buy back in", EntryDetails, role=Role.DIRECTOR)
    def post(self) -> Json:
        return self.answer(rebuys.rebuy(self.entry, self.user))

    @operation("Take a rebuy back", role=Role.DIRECTOR)
    def delete(self) -> None:
        rebuys.take_back_rebuy(self.entry, self.user)
