"""Who keeps a scorecard's score, and how their pages answer."""

from dataclasses import dataclass, replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac

from games.errors import Refusal
from leagues.core.actors import TABLE_LINK, Actor, account_of, is_staff, player_of
from leagues.core.naming import wording_for
from leagues.core.versions import consistent_read
from leagues.decks.services import club_pattern
from leagues.models import Event, Player, Scorecard
from leagues.scorecards.display.log import LogLine, log_lines
from leagues.scorecards.display.score_sheet import ScoreSheet, score_sheet
from leagues.scorecards.pages.forms.inputs import new_key
from leagues.scorecards.pages.forms.result import result_kinds
from leagues.scorecards.services.captain_links import Captain
from leagues.scorecards.services.editing import Change, StaleVersion, Unconfirmed
from leagues.scorecards.services.opening import open_scorecard
from leagues.scorecards.services.reports import rights_of
from leagues.web.parameters import whole_number
from leagues.web.submitting import confirmation

# desk.js sends the first header. Only an answer with the second ends its retries.
SCRIPTED = "Kibitz-Script"
ANSWER = "Kibitz-Answer"
PAGES = ("sheet", "deal", "result", "act", "fixture")
# A captain's addresses are signed, so no two are alike, and their team's page spans events.
CAPTAINS_SCOPE = "captain"


def draft_scope(event: Event, actor: Actor) -> str:
    """Keeps unsaved typing in a browser apart by person and event, even if ids are reused."""
    user = account_of(actor)
    owner = f"{event.pk}:{event.seed}:{user and user.pk}"
    if player := player_of(actor):
        owner = f"{event.club_id}:player:{player.pk}"
    return salted_hmac("kibitz.drafts", owner).hexdigest()[:12]


def mark_answered(response: HttpResponse, answer: str) -> HttpResponse:
    response[ANSWER] = answer
    return response


@dataclass(frozen=True)
class Keeper:
    """Staff at the desk, a player, or whoever holds the table's link or a captain's.

    Their namespaces have routes named as in `PAGES`, which start with `key`.
    """

    request: HttpRequest
    scorecard: Scorecard
    actor: Actor
    namespace: str
    key: int | str
    captain: Captain | None = None

    @property
    def at_desk(self) -> bool:
        return is_staff(self.actor)

    @property
    def from_table(self) -> bool:
        return not self.at_desk

    @property
    def by_link(self) -> bool:
        """The address is all that lets them in."""
        return self.actor is TABLE_LINK

    @property
    def player(self) -> Player | None:
        return player_of(self.actor)

    @property
    def side(self) -> int | None:
        return self.captain.side if self.captain else None

    @property
    def fixture_address(self) -> str:
        """Of a board. Empty for its own link, which opens nothing else."""
        fixture = self.scorecard.part_of_id
        return self.beside(fixture) if fixture and (self.captain or not self.from_table) else ""

    @property
    def routes(self) -> dict[str, str]:
        return {page: f"{self.namespace}:{page}" for page in PAGES}

    @property
    def is_scripted(self) -> bool:
        return SCRIPTED in self.request.headers

    def is_shut_out(self, sheet: ScoreSheet) -> bool:
        """A table's link dies with the save that makes its result count."""
        return self.by_link and sheet.scorecard.state == Scorecard.State.FINISHED

    def _waits_for_staff(self, scorecard: Scorecard) -> bool:
        """Only they can change a disputed match, or the boards of a disputed fixture."""
        if self.at_desk or scorecard.is_fixture:
            return False
        fixture = scorecard.part_of
        return any(each and each.disputed_by is not None for each in (scorecard, fixture))

    def url(self, page: str, *args: object) -> str:
        return reverse(self.routes[page], args=[self.key, *args])

    def beside(self, scorecard: int, page: str = "sheet", *args: object) -> str:
        """A page of another scorecard of the same fixture."""
        key = self.captain.token(scorecard) if self.captain else scorecard
        return reverse(self.routes[page], args=[key, *args])

    def read(self) -> ScoreSheet:
        usual, public = club_pattern(self.scorecard.event), self.from_table
        with consistent_read():
            opened = open_scorecard(self.scorecard.pk)
            seen = self.scorecard.log.values_list("pk", flat=True).first() or 0
        sheet = score_sheet(
            opened, public=public, usual_pattern=usual, at_table=self.by_link, own_side=self.side
        )
        return replace(sheet, seen=seen)

    def changes_since(self, sheet: ScoreSheet, seen: str | None) -> list[LogLine]:
        """What was saved after a page was made, in order. `seen` is that page's `sheet.seen`."""
        return log_lines(sheet, since=whole_number(seen), public=self.from_table)[::-1]

    def render(
        self, template: str, sheet: ScoreSheet, status: int = 200, **context: Any
    ) -> HttpResponse:
        event = self.scorecard.event
        kinds = result_kinds(sheet, from_table=self.from_table)
        rights = self.player and rights_of(self.player, sheet.scorecard)
        is_locked = self.is_shut_out(sheet) or self._waits_for_staff(sheet.scorecard)
        context |= {
            "keeper": self,
            "rights": rights,
            "reported_by": _name_of(sheet, sheet.scorecard.handed_in_by),
            "disputed_by": _name_of(sheet, sheet.scorecard.disputed_by),
            "link_is_dead": is_locked or bool(rights and rights.obstacle),
            "result_kind": next(
                (kind for kind in kinds if kind in (sheet.scorecard.result or {})), "totals"
            ),
            "sheet": sheet,
            "scorecard": sheet.scorecard,
            "event": event,
            "base": f"scorecards/{self.namespace}/base.html",
            "scope": CAPTAINS_SCOPE if self.captain else draft_scope(event, self.actor),
            "key": new_key(),
        }
        response = render(self.request, template, context, status=status)
        return mark_answered(response, "done" if status == 200 else "refused")

    def go_to(self, address: str, notice: str, level: int = messages.SUCCESS) -> HttpResponse:
        """After a change. The script hears that it is saved before it loads the next page."""
        messages.add_message(self.request, level, notice)
        if not self.is_scripted:
            return redirect(address)
        return mark_answered(HttpResponse(status=204, headers={"Location": address}), "done")


def _name_of(sheet: ScoreSheet, side: int | None) -> str:
    return "" if side is None else sheet.columns[side].name


def posted_change(keeper: Keeper) -> Change:
    data = keeper.request.POST
    version = whole_number(data.get("version"))
    key, confirm = data.get("key", ""), confirmation(keeper.request)
    return Change(keeper.actor, version, key, confirm, keeper.side)


def is_overtaken(refusal: Refusal) -> bool:
    """Whether the page was older than the scorecard, as after the browser's Back button."""
    return isinstance(refusal, StaleVersion) or refusal.code == "key_reused"


def consequences(keeper: Keeper, asking: Unconfirmed) -> dict[str, object]:
    voided, club = [each.description for each in asking.voided], keeper.scorecard.event.club_id
    words = wording_for([*voided, asking.warning], club, public=keeper.from_table)
    return {
        "voided": list(map(words, voided)),
        "warning": asking.warning and words(asking.warning),
        "is_asked_again": bool(confirmation(keeper.request)),
        "confirmation": asking.fingerprint,
    }
