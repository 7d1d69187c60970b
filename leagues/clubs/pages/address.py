"""Seeing and choosing the address that QR codes and links carry."""

from urllib.parse import urlsplit

import segno
from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.hosting import addresses, networks
from leagues.models import Club
from leagues.web.forms import set_choices
from leagues.web.staff_pages import StaffRequest, club_view
from leagues.web.submitting import posted, submit


class AddressForm(forms.Form):
    address = forms.ChoiceField(
        label=_("Which network are the phones on?"), widget=forms.RadioSelect, required=False
    )


@club_view()
def address(request: StaffRequest, club: Club) -> HttpResponse:
    offered = {each.address: f"{each.address} ({each.adapter})" for each in addresses.on_offer()}
    chosen = networks.choice()
    form = AddressForm(posted(request), initial={"address": chosen if chosen in offered else ""})
    set_choices(form, "address", [("", gettext("Let Kibitz choose")), *sorted(offered.items())])

    def choose() -> None:
        addresses.choose(form.cleaned_data["address"])

    done = gettext("The address is saved. Print again any QR codes that carry another one.")
    url = addresses.shareable_url(request, club.get_absolute_url())
    context = {
        "form": form,
        "offered": offered,
        "url": url,
        "picture": segno.make_qr(url).svg_data_uri(scale=6, light="white"),
        "is_this_computer_only": addresses.is_loopback(urlsplit(url).hostname or ""),
    }
    return submit(request, [form], choose, request.path, done) or render(
        request, "clubs/staff/address.html", context
    )
