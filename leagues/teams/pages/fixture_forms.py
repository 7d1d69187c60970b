"""What can be done to a whole fixture. Each form saves itself through a service."""

from typing import Any, Self

from django import forms
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.errors import Refusal
from leagues.core.names import alphabetical
from leagues.models import LONGEST_NAME, Scorecard
from leagues.scorecards.display.boards import dashed
from leagues.scorecards.display.describing import who_wins
from leagues.scorecards.display.score_sheet import ScoreSheet
from leagues.scorecards.pages.keeper import Keeper
from leagues.scorecards.services import scorekeeping
from leagues.scorecards.services.editing import Change
from leagues.teams.services import captains, fixtures
from leagues.web.forms import AmountField, DayField, EditForm


class FixtureForm(forms.Form):
    title: StrOrPromise
    about: StrOrPromise = ""
    button: StrOrPromise = _("Save")
    done: StrOrPromise = _("Saved.")
    template = "teams/fixture/form.html"
    is_tied_to_version = True
    use_required_attribute = False

    def __init__(self, keeper: Keeper, sheet: ScoreSheet, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.keeper, self.sheet = keeper, sheet
        self.fixture: Scorecard = sheet.scorecard
        self.teams = [column.name for column in sheet.columns]
        self.prepare()

    def prepare(self) -> None:
        """Add the fields and starting values that depend on the fixture."""

    def verdict(self) -> str:
        """What saving would come to, shown while typing."""
        return ""

    def save(self, change: Change) -> str | None:
        """Gives the address to go on to, unless that is the fixture's page."""
        raise NotImplementedError

    def over(self, sheet: ScoreSheet) -> Self:
        """What was typed, against the fixture as it now stands."""
        assert isinstance(self.data, QueryDict)
        return type(self)(self.keeper, sheet, self.data)

    def choose_team(self, kind: type[forms.ChoiceField], label: str, **more: Any) -> forms.Field:
        choices = list(zip(self.sheet.opened.entries, self.teams, strict=True))
        needed = {"required": gettext("Choose a team.")}
        return kind(label=label, choices=choices, error_messages=needed, **more)


class HalvesField(AmountField):
    def to_python(self, value: Any) -> Any:
        typed = (value or "").replace(" ", "").replace("−", "-")
        return super().to_python(typed.replace("½", ".5"))


class ScoreForm(FixtureForm):
    title = _("Only the score")
    about = _("Without boards, nobody’s average or rating changes.")
    button = _("Save result")
    template = "teams/fixture/score.html"

    def prepare(self) -> None:
        counts = self.fixture.event.fixture_rules.counts
        keyboard = {"wins": "decimal", "games": "numeric"}.get(counts, "text")
        self.counts = {"wins": _("Boards won"), "games": _("Games won")}.get(counts, _("Scores"))
        stored = (self.fixture.result or {}).get("totals", (None, None))
        for name, team, total in zip(("home", "away"), self.teams, stored, strict=True):
            widget = forms.TextInput({"inputmode": keyboard, "class": "number", "maxlength": 12})
            needed = {"required": gettext("Enter a number.")}
            self.fields[name] = HalvesField(
                label=team, initial=total, widget=widget, error_messages=needed
            )

    @property
    def totals(self) -> list[float]:
        typed = (self.cleaned_data[name] for name in ("home", "away"))
        return [int(each) if each.is_integer() else each for each in typed]

    def verdict(self) -> str:
        if not self.is_valid():
            return ""
        try:
            scorekeeping.stored_result(self.sheet.opened, {"totals": self.totals})
        except Refusal:
            return ""
        winners = [side for side, total in enumerate(self.totals) if total == max(self.totals)]
        return f"{dashed(self.totals)} · {who_wins(self.sheet, winners)}"

    def save(self, change: Change) -> None:
        result = {"totals": self.totals}
        if self.keeper.captain and self.fixture.result == result:
            self.done = _("That is the score that was entered already.")
        else:
            scorekeeping.save_result(self.fixture, result, change)


class DisputeForm(FixtureForm):
    title = _("Dispute the result")
    about = _("It does not count until the secretary has settled it.")
    button = _("Send to the secretary")

    reason = forms.CharField(label=_("What is wrong?"), max_length=scorekeeping.LONGEST_REASON)

    def save(self, change: Change) -> None:
        captains.dispute_fixture(self.fixture, self.cleaned_data["reason"], change)


class PostponeForm(FixtureForm):
    title = _("Postpone")
    button = _("Postpone the fixture")

    day = DayField(
        label=_("New date"), help_text=_("Leave it empty if none is agreed yet."), required=False
    )

    def save(self, change: Change) -> None:
        fixtures.postpone_fixture(self.fixture, self.cleaned_data["day"], change)


class MoveForm(EditForm, FixtureForm):
    title = _("Change day or venue")
    about = _("On a new day, it does not show as postponed.")

    day = DayField(label=_("Date"), required=False)
    venue = forms.CharField(label=_("Venue"), max_length=LONGEST_NAME, required=False)

    def prepare(self) -> None:
        details = self.sheet.opened.details
        self.initial = {"day": details.date, "venue": str(details.venue or "")}
        self.venues = alphabetical(self.fixture.event.club.venues.all())
        self.fields["venue"].widget.attrs["list"] = "venues"
        self.fields["day"].required = details.date is not None

    def save(self, change: Change) -> None:
        fixtures.move_fixture(self.fixture, change, **self.changes())


class WalkoverForm(FixtureForm):
    title = _("Award a walkover")

    def prepare(self) -> None:
        self.fields["absent"] = self.choose_team(
            forms.TypedMultipleChoiceField,
            gettext("Who did not turn up?"),
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
        )

    def verdict(self) -> str:
        if not self.is_valid():
            return ""
        entries, absent = self.sheet.opened.entries, self.cleaned_data["absent"]
        return who_wins(self.sheet, [side for side in (0, 1) if entries[side] not in absent])

    def save(self, change: Change) -> None:
        scorekeeping.save_result(self.fixture, {"absent": self.cleaned_data["absent"]}, change)


class DecisionForm(FixtureForm):
    title = _("Say who goes on")
    about = _("The score stays level. Saving also confirms it, so check it against the card.")

    def prepare(self) -> None:
        self.fields["winner"] = self.choose_team(
            forms.TypedChoiceField, gettext("Who goes on?"), coerce=int, widget=forms.RadioSelect
        )

    def save(self, change: Change) -> None:
        fixtures.decide_fixture(self.fixture, self.cleaned_data["winner"], change)


class ReplayForm(FixtureForm):
    title = button = _("Void and replay")
    about = _("This scorecard stops counting and keeps its history. This cannot be undone.")
    done = _("The match is void. This is the scorecard for its replay.")

    reason = forms.CharField(label=_("Reason"), max_length=scorekeeping.LONGEST_REASON)

    def save(self, change: Change) -> str:
        scorekeeping.void_match(self.fixture, change, reason=self.cleaned_data["reason"])
        return reverse("desk:sheet", args=[scorekeeping.rematch_of(self.fixture)])
