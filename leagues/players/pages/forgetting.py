"""Forgetting a member: each text that may hold the name is changed or kept."""

from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext

from games.errors import Refusal
from leagues.core.actors import Actor
from leagues.core.confirming import NeedsConfirmation
from leagues.models import Club
from leagues.players import display
from leagues.players.pages.staff import TAB, page_of
from leagues.players.services import forgetting
from leagues.players.services.mentions import Mention, Survey
from leagues.players.services.rewording import may_edit
from leagues.web.staff_pages import StaffRequest, club_view
from leagues.web.submitting import confirmation, posted, show_refusal

KEEP, CHANGE = "keep", "change"


@dataclass
class Item:
    """One text on the page. `is_new` if it was not there when the form was sent."""

    mention: Mention
    field: forms.BoundField | None
    is_kept: bool
    is_new: bool

    def __post_init__(self) -> None:
        self.whereabouts = display.whereabouts(self.mention)
        self.marked = list(display.marked(self.mention))
        self.doubt = display.doubt(self.mention)


class TextsForm(forms.Form):
    """For each text, a field named by its key and a choice named "do-" and the key.

    The service checks the wordings, and only those that are to be used.
    """

    def __init__(self, sent: QueryDict | None, survey: Survey, actor: Actor) -> None:
        self.sent, self.mentions = sent, survey.mentions
        proposed = {each.key: each.without_name for each in self.mentions}
        super().__init__(None if sent is None else proposed | sent.dict(), initial=proposed)
        for mention in self.mentions:
            if may_edit(mention, actor):
                is_long = mention.kind.has_lines and (
                    len(mention.text) > 60 or "\n" in mention.text
                )
                widget = forms.Textarea({"rows": 4}) if is_long else forms.TextInput()
                widget.attrs |= {"autocomplete": "off", "aria-label": gettext("New text")}
                self.fields[mention.key] = forms.CharField(
                    required=False,
                    widget=widget,
                    help_text=display.advice(mention),
                    show_hidden_initial=True,
                )

    def items(self) -> list[Item]:
        return [
            Item(
                mention,
                self[mention.key] if mention.key in self.fields else None,
                self._is_kept(mention),
                bool(self.sent)
                and mention.key in self.fields
                and mention.key not in (self.sent or ()),
            )
            for mention in self.mentions
        ]

    def edits(self) -> dict[str, str]:
        return {
            each.key: each.text if self._is_kept(each) else self.cleaned_data[each.key]
            for each in self.mentions
            if each.key in self.fields
        }

    def orphans(self) -> list[str]:
        """What was typed for texts that someone has changed or deleted since."""
        sent = self.sent.dict() if self.sent else {}
        return [
            str(typed)
            for key, typed in sent.items()
            if typed and key not in self.fields and typed != sent.get(f"initial-{key}", typed)
        ]

    def _is_kept(self, mention: Mention) -> bool:
        proposed = KEEP if mention.proposal == mention.text else CHANGE
        return bool(self.data.get(f"do-{mention.key}", proposed) != CHANGE)


@club_view()
def forget(request: StaffRequest, club: Club, player: int) -> HttpResponse:
    found = get_object_or_404(club.players, pk=player)
    if found.forgotten:
        return redirect(page_of(found))

    def look() -> tuple[Survey, TextsForm]:
        survey = Survey(found)
        return survey, TextsForm(posted(request), survey, request.user)

    survey, form = look()
    if form.is_valid():
        try:
            report = forgetting.forget(
                survey, request.user, form.edits(), confirm=confirmation(request)
            )
        except Refusal as refusal:
            if isinstance(refusal, NeedsConfirmation):
                survey, form = look()
            show_refusal(request, form, refusal)
        else:
            messages.success(request, display.what_was_done(report))
            return redirect(page_of(found))
    context = {
        "player": found,
        "survey": survey,
        "form": form,
        "namesakes": survey.attribution.namesakes(),
    }
    return render(request, "players/forget.html", context | TAB)
