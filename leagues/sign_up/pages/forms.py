import secrets
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.models import LONGEST_NAME, Event, Player
from leagues.sign_up.services.places import entry_sizes, most_tickets
from leagues.web.forms import set_choices

NEW = "new"


class SignUpForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"autocomplete": "name", "autocapitalize": "words"}),
    )
    tickets = forms.TypedChoiceField(label=_("Tickets"), coerce=int)
    # Tells a second tap from a second person.
    key = forms.CharField(
        widget=forms.HiddenInput, required=False, initial=lambda: secrets.token_hex(16)
    )

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        super().__init__(data)
        name, sizes = self.fields["name"], entry_sizes(event)
        hints = [gettext("First name and surname. Everyone can see it on the event’s pages.")]
        if max(sizes, default=1) > 1:
            hints.append(gettext("Write a fixed pair as “Anna & Ben”."))
        if 1 not in sizes:
            name.label = gettext("Your name and your partner’s")
        name.help_text = " ".join(hints)
        if (most := most_tickets(event)) > 1:
            set_choices(self, "tickets", [(count, count) for count in range(1, most + 1)])
        else:
            del self.fields["tickets"]


class MatchForm(forms.Form):
    """Who one typed name is. `newcomer` is the player that it made, if it has been entered."""

    member = forms.ChoiceField()

    def __init__(
        self,
        data: QueryDict | None,
        name: str,
        newcomer: Player | None,
        members: Sequence[Player],
        alike: Sequence[Player],
    ) -> None:
        prefix = f"who-{newcomer.pk if newcomer else 0}"
        super().__init__(data if data and f"{prefix}-member" in data else None, prefix=prefix)
        self.newcomer, self.members = newcomer, {str(each.pk): each for each in members}
        self.fields["member"].label = gettext("Who is “%(name)s”?") % {"name": name}
        choices: list[tuple[str, Any]] = [("", "")]
        if newcomer:
            choices.append((NEW, gettext("Someone new to the club")))
        for title, group in ((gettext("Similar names"), alike), (gettext("Players"), members)):
            if group:
                choices.append((title, [(each.pk, str(each)) for each in group]))
        set_choices(self, "member", choices)

    def chosen(self) -> Player | None:
        return self.members.get(self.cleaned_data["member"])
