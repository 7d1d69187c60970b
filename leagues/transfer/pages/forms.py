from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import PurePath
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.messages import Message
from leagues.core.names import slug_for
from leagues.core.wording import words
from leagues.models import Club, SheetKind, Upload
from leagues.rules.pages.chooser import game_choices
from leagues.transfer.pages.questions import COLUMN_PREFIX, with_answer
from leagues.transfer.pages.recalled import (
    DIFFERENCES,
    imports_mark,
    with_recalled,
    without_decisions,
)
from leagues.transfer.services.imports.target import SPLITS, Action, Target
from leagues.transfer.spreadsheets.choices import (
    BAD_DATES,
    DATE_ORDERS,
    LOST_SCORES,
    MULTIPLIERS,
    WALKOVERS,
    Choices,
    Role,
    read_row_numbers,
)
from leagues.transfer.spreadsheets.limits import LAST_ROW
from leagues.web.forms import set_choices
from scoring.formats.registry import without_draw

AUTOMATIC = ("", _("Work it out"))
APPLY = [(Action.APPLY.value, "")]


class UploadForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("What is in the sheet?"),
        choices=SheetKind,
        initial=SheetKind.RESULTS,
        widget=forms.RadioSelect,
    )
    file = forms.FileField(
        label=_("CSV or XLSX file"),
        help_text=_("You will see a preview before anything is saved."),
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm"}),
    )


class ClubFileForm(forms.Form):
    file = forms.FileField(label=_("Club file"), widget=forms.FileInput({"accept": ".json"}))
    slug = forms.SlugField(
        label=_("New short name"),
        max_length=60,
        required=False,
        help_text=_("Leave empty to keep the one in the file."),
    )


class RowsField(forms.CharField):
    def clean(self, value: Any) -> frozenset[int]:
        try:
            return read_row_numbers(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(words(refusal.message)) from refusal


def _yes_or_no(label: Any) -> forms.NullBooleanField:
    choices = [AUTOMATIC, ("True", _("yes")), ("False", _("no"))]
    return forms.NullBooleanField(label=label, widget=forms.Select(choices=choices))


def _worded(labels: Mapping[str, Message]) -> list[tuple[str, str]]:
    return [(key, words(label)) for key, label in labels.items()]


class ReadingForm(forms.Form):
    """How to read any sheet. The selects for columns and the boxes for names are the page's own."""

    source = forms.IntegerField(required=False, widget=forms.HiddenInput, min_value=1)
    sheet = forms.CharField(label=_("Sheet of the workbook"), required=False, widget=forms.Select)
    encoding = forms.ChoiceField(
        label=_("Character set"),
        required=False,
        help_text=_("Change this if accented letters look wrong."),
        choices=[
            AUTOMATIC,
            ("utf-8", "UTF-8"),
            ("utf-16-le", "UTF-16 LE"),
            ("utf-16-be", "UTF-16 BE"),
            ("windows-1252", _("Windows, Western Europe")),
            ("windows-1250", _("Windows, Central Europe")),
            ("mac-roman", _("Older Macs")),
        ],
    )
    delimiter = forms.ChoiceField(
        label=_("Between cells"),
        required=False,
        choices=[
            AUTOMATIC,
            ("comma", _("Comma")),
            ("semicolon", _("Semicolon")),
            ("tab", _("Tab character")),
        ],
    )
    header_row = forms.IntegerField(
        label=_("Row of headings"),
        required=False,
        min_value=0,
        max_value=LAST_ROW,
        help_text=_("Leave empty to have it found, or type 0 if there is none."),
    )
    skip_rows = RowsField(
        label=_("Rows to leave out"), required=False, help_text=_("For example: 2, 40-45")
    )
    keep_rows = RowsField(
        label=_("Rows to keep"), required=False, help_text=_("Rows that only look like totals.")
    )

    def __init__(self, data: Any, upload: Upload, club: Club) -> None:
        self.imports_seen = imports_mark(club)
        self.is_outdated = bool(data) and data.get("seen", self.imports_seen) != self.imports_seen
        if self.is_outdated:
            data = without_decisions(data)
        data, self.recognised = with_recalled(data, upload, club)
        super().__init__(with_answer(data))
        self.club = club

    def choices(self) -> Choices:
        """Fields with errors are left to detection, so that the preview still shows."""
        self.is_valid()
        given = getattr(self, "cleaned_data", {})
        chosen = {
            f.name: given[f.name] for f in fields(Choices) if given.get(f.name) not in ("", None)
        }
        columns = {
            f"@{name.removeprefix(COLUMN_PREFIX)}": Role(role)
            for name, role in self.data.items()
            if name.startswith(COLUMN_PREFIX) and role in tuple(Role)
        }
        data: Any = self.data
        pairs = zip(data.getlist("written"), data.getlist("meant"), strict=False) if data else ()
        names = {written: meant for written, meant in pairs if meant.strip()}
        return Choices(self.club.language, columns=columns, names=names, **chosen)

    def target(self) -> Target | None:
        return None


class ResultsForm(ReadingForm):
    TARGET = ("event", "event_name", "game", "split", "lowest_wins")

    event = forms.ChoiceField(label=_("Put the results into"), required=False)
    event_name = forms.CharField(label=_("Name of the new event"), required=False, max_length=100)
    game = forms.ChoiceField(label=_("Game of the new event"), required=False)
    split = forms.ChoiceField(
        label=_("Split by date"),
        required=False,
        help_text=_("Each event gets standings of its own, and season points."),
    )
    lowest_wins = forms.BooleanField(label=_("The lowest score wins"), required=False)
    date_order = forms.ChoiceField(label=_("Order of day and month"), required=False)
    date = forms.DateField(
        label=_("Date for rows without one"),
        required=False,
        widget=forms.DateInput({"type": "date"}),
    )
    decimal_mark = forms.ChoiceField(
        label=_("Decimal mark"),
        required=False,
        choices=[AUTOMATIC, ("point", _("Point (1,200.5)")), ("comma", _("Comma (1.200,5)"))],
    )
    multiply = forms.TypedChoiceField(
        label=_("Multiply all scores by"),
        required=False,
        coerce=int,
        choices=[(factor, factor) for factor in MULTIPLIERS],
    )
    blank_is_zero = forms.BooleanField(label=_("An empty cell means 0, not absent"), required=False)
    running_totals = _yes_or_no(_("The scores are running totals"))
    mirrored = _yes_or_no(_("Matches are listed once for each side"))
    bad_dates = forms.ChoiceField(label=_("Dates that cannot be read"), required=False)
    lost_scores = forms.ChoiceField(label=_("Scores such as “n/a”"), required=False)
    walkovers = forms.ChoiceField(label=_("Unclear walkovers"), required=False)
    split_teams = forms.BooleanField(label=_("“Anna & Ben” is two players"), required=False)
    keep_teams = forms.BooleanField(label=_("Rank pairs even if partners change"), required=False)
    allow_repeats = forms.BooleanField(
        label=_("Also add matches that the event has already"), required=False
    )
    same_sheet = forms.NullBooleanField(widget=forms.HiddenInput)
    changed = forms.ChoiceField(required=False, widget=forms.HiddenInput, choices=APPLY)
    vanished = forms.ChoiceField(required=False, widget=forms.HiddenInput, choices=APPLY)
    # What a sheet that is split by date had last time, beyond what the form shows.
    known_slug = forms.SlugField(required=False, widget=forms.HiddenInput, max_length=60)
    known_game = forms.CharField(required=False, widget=forms.HiddenInput)
    preset = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, upload: Upload, club: Club) -> None:
        super().__init__(_with_all_applied(data), upload, club)
        self.default_name = PurePath(upload.file_name).stem[:100] or gettext("Imported results")
        free = club.events.filter(stages__format__in=without_draw())
        offered: dict[str, list[Any]] = {
            "event": [("", gettext("A new event")), *free.values_list("slug", "name")],
            "game": game_choices(),
            "split": [("", gettext("One event for everything")), *_worded(SPLITS)],
            "date_order": [AUTOMATIC, *_worded(DATE_ORDERS)],
            "bad_dates": [AUTOMATIC, *_worded(BAD_DATES)],
            "lost_scores": [AUTOMATIC, *_worded(LOST_SCORES)],
            "walkovers": [AUTOMATIC, *_worded(WALKOVERS)],
        }
        for name, choices in offered.items():
            set_choices(self, name, choices)
        self.initial = {"event_name": self.default_name, "game": "points"}

    def target(self) -> Target:
        given = getattr(self, "cleaned_data", self.initial)
        decided = {
            name.partition("-")[2]: action
            for name, action in self.data.items()
            if name.partition("-")[0] in DIFFERENCES and "-" in name and action in tuple(Action)
        }
        target = Target(
            given.get("event", ""),
            allow_repeats=bool(given.get("allow_repeats")),
            decided=decided,
            same_sheet=given.get("same_sheet"),
            is_previewed="seen" in self.data or "import" not in self.data,
            source=given.get("source"),
            changed=given.get("changed") or None,
            vanished=given.get("vanished") or None,
        )
        if target.slug:
            return target
        name, split = given.get("event_name") or self.default_name, given.get("split") or None
        # Split by date, next week's spreadsheet belongs under the same short name.
        taken = () if split else set(self.club.events.values_list("slug", flat=True))
        known = given.get("known_slug") if split else None
        game = given.get("game") or None
        return replace(
            target,
            slug=known or slug_for(name, "import", taken, longest=45),
            name=name,
            game=game,
            preset=(given.get("preset") or None) if game == given.get("known_game") else None,
            lowest_wins=bool(given.get("lowest_wins")),
            split=split,
        )


def _with_all_applied(posted: Any) -> Any:
    kind = posted.get("apply_all") if posted else None
    if kind not in DIFFERENCES:
        return posted
    filled = posted.copy()
    filled[kind] = Action.APPLY.value
    for name in posted:
        if name.startswith(f"{kind}-"):
            del filled[name]
    return filled
