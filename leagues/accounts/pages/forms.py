from contextlib import suppress
from typing import Any

from django import forms
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm, UserCreationForm
from django.utils.text import format_lazy
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from tzlocal import get_localzone_name

from leagues.accounts.services import superusers
from leagues.core.names import slug_for
from leagues.models import LONGEST_NAME, Club, Role, User
from leagues.models.clubs import time_zones
from leagues.web.forms import EditForm

PASSWORD_HINT = _("At least 8 characters, and not a common password.")
POWERS = {
    Role.SCORER: _("enters results"),
    Role.DIRECTOR: _("also runs events and keeps the list of players"),
    Role.OWNER: _("also manages the staff"),
}
ROLES = [(role.value, format_lazy("{}: {}", role.label, power)) for role, power in POWERS.items()]


class PlainPasswordHints(forms.BaseForm):
    """One line in place of Django's list of rules."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.help_text = PASSWORD_HINT if name.endswith("password1") else ""


class NewAccountForm(PlainPasswordHints, UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]


class NewPasswordForm(PlainPasswordHints, SetPasswordForm):  # type: ignore[type-arg]
    pass


class ChangePasswordForm(PlainPasswordHints, PasswordChangeForm):
    pass


def _time_zones() -> list[tuple[str, str]]:
    places = [name for name in time_zones() if "/" in name and "Etc/" not in name]
    return [(name, name.replace("_", " ")) for name in ["UTC", *places]]


def _local_time_zone() -> str:
    with suppress(LookupError, ValueError, OSError):
        return get_localzone_name()
    return "UTC"


class FirstClubForm(forms.Form):
    use_required_attribute = False  # The browser must not ask the name of a club that is brought.

    start = forms.ChoiceField(
        label=_("Your club"),
        choices=[("new", _("Start a new club")), ("file", _("Bring my club from another Kibitz"))],
        initial="new",
        required=False,
        widget=forms.RadioSelect,
    )
    name = forms.CharField(label=_("Name of your club"), max_length=LONGEST_NAME)
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=_time_zones, initial=_local_time_zone
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.brings_file = self.data.get("start") == "file"
        if self.brings_file:
            self.fields["name"].required = self.fields["time_zone"].required = False
        elif Club.objects.exists():
            self.fields["name"].required = False
            self.fields["name"].help_text = _("Leave this empty to look around first.")

    def club(self) -> Club | None:
        name, zone = self.cleaned_data["name"], self.cleaned_data["time_zone"]
        if self.brings_file or not name:
            return None
        slug = slug_for(name, "club", set(Club.objects.values_list("slug", flat=True)))
        return Club(name=name, slug=slug, time_zone=zone, language=get_language())


class RoleForm(EditForm, forms.Form):
    role = forms.ChoiceField(
        label=_("Role"), choices=ROLES, initial=Role.SCORER, widget=forms.RadioSelect
    )


class InvitationForm(RoleForm):
    note = forms.CharField(label=_("Who is it for?"), max_length=80, required=False)
    field_order = ["note", "role"]


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What is it for?"), max_length=80)


class SuccessorForm(forms.Form):
    username = forms.ModelChoiceField(
        superusers.candidates(), label=_("Account"), to_field_name="username"
    )
