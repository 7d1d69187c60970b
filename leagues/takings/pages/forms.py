from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.core.names import name_key
from leagues.models import Prize
from leagues.takings.services import prizes
from leagues.web.forms import EditForm, ExactAmountField, money_input, set_choices


class PrizeForm(EditForm, forms.ModelForm[Prize]):
    category = forms.ChoiceField(label=_("Among"), required=False)

    class Meta:
        model = Prize
        fields = prizes.DETAILS
        labels = {"place": _("Place"), "thing": _("Thing"), "share": _("Or a share, in per cent")}
        help_texts = {
            "share": _("Of all entry fees and rebuys."),
            "thing": _("Such as a ham, a cup or a voucher."),
        }
        field_classes = {"amount": ExactAmountField, "share": ExactAmountField}
        widgets = {"amount": money_input(), "share": money_input()}

    def __init__(self, *args: Any, **more: Any) -> None:
        super().__init__(*args, **more)
        event, own = self.instance.event, self.instance.category
        self.fields["amount"].label = f"{gettext('Amount')} ({event.club.currency})"
        known = {} if event.fixture else prizes.categories_of(event.club)
        known |= {name_key(own): own} if own else {}
        named = [(name, name) for _key, name in sorted(known.items())]
        set_choices(self, "category", [("", gettext("Everyone")), *named])
        if not known:
            del self.fields["category"]
