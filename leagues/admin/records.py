"""Rounds, scorecards, deals and the log: read here, changed only on the desk."""

import json
from datetime import datetime

from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.messages import from_json
from leagues.admin.base import ClubFilter, ReadOnlyAdmin
from leagues.core.log import who_acted
from leagues.core.naming import wording_for
from leagues.models import Club, Deal, LogEntry, Round, Scorecard

admin.site.unregister(Group)  # Roles in clubs take the place of groups.


def scorecard_link(scorecard_id: int | None) -> str:
    address = scorecard_id and reverse("desk:sheet", args=[scorecard_id])
    return format_html('<a href="{}">{}</a>', address, _("Open the score sheet")) if address else ""


def time_in(club: Club, moment: datetime) -> str:
    """With its zone, since one list can hold several clubs."""
    local = moment.astimezone(club.zone)
    return f"{date_format(local, 'DATETIME_FORMAT')} {local.tzname()}"


@admin.register(Round)
class RoundAdmin(ReadOnlyAdmin[Round]):
    club_path = "event__club"
    fields = list_display = ("number", "event", "date", "desk")
    list_filter = (ClubFilter,)
    list_select_related = ("event",)
    search_fields = ("event__name",)
    ordering = ("-id",)

    @admin.display(description=_("Desk"))
    def desk(self, round_: Round) -> str:
        address = reverse("desk:event", args=[round_.event_id], query={"round": round_.number})
        return format_html('<a href="{}">{}</a>', address, _("Open the desk"))


@admin.register(Scorecard)
class ScorecardAdmin(ReadOnlyAdmin[Scorecard]):
    club_path = "event__club"
    fields = list_display = ("table", "round", "event", "state", "played", "sheet")
    list_filter = (ClubFilter, "state")
    list_select_related = ("event__club", "round")
    search_fields = ("event__name",)
    ordering = ("-id",)

    @admin.display(description=_("time of play"), ordering="played_at")
    def played(self, scorecard: Scorecard) -> str:
        return time_in(scorecard.event.club, scorecard.played_at)

    @admin.display(description=_("Desk"))
    def sheet(self, scorecard: Scorecard) -> str:
        return scorecard_link(scorecard.pk)


@admin.register(Deal)
class DealAdmin(ReadOnlyAdmin[Deal]):
    club_path = "scorecard__event__club"
    fields = list_display = ("number", "table", "event", "sheet")
    list_filter = (ClubFilter,)
    list_select_related = ("scorecard__event",)
    search_fields = ("scorecard__event__name",)
    ordering = ("-id",)

    @admin.display(description=_("table"))
    def table(self, deal: Deal) -> int:
        return deal.scorecard.table

    @admin.display(description=_("event"))
    def event(self, deal: Deal) -> str:
        return deal.scorecard.event.name

    @admin.display(description=_("Desk"))
    def sheet(self, deal: Deal) -> str:
        return scorecard_link(deal.scorecard_id)


@admin.register(LogEntry)
class LogAdmin(ReadOnlyAdmin[LogEntry]):
    list_display = ("when", "who", "event", "what", "sheet")
    fields = (*list_display, "state_before", "state_after")
    list_filter = (ClubFilter,)
    list_select_related = ("user", "event", "club")
    list_per_page = 50
    search_fields = ("event__name", "user__username")

    @admin.display(description=_("time"), ordering="at")
    def when(self, entry: LogEntry) -> str:
        return time_in(entry.club, entry.at)

    @admin.display(description=_("user"))
    def who(self, entry: LogEntry) -> object:
        return who_acted(entry)

    @admin.display(description=_("action"))
    def what(self, entry: LogEntry) -> str:
        summary = from_json(entry.summary)
        return wording_for(summary, entry.club_id)(summary)

    @admin.display(description=_("Desk"))
    def sheet(self, entry: LogEntry) -> str:
        return scorecard_link(entry.scorecard_id)

    @admin.display(description=_("before"))
    def state_before(self, entry: LogEntry) -> str:
        return json.dumps(entry.before, ensure_ascii=False) if entry.before else "–"

    @admin.display(description=_("after"))
    def state_after(self, entry: LogEntry) -> str:
        return json.dumps(entry.after, ensure_ascii=False) if entry.after else "–"
