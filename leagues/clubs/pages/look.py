"""Serving a club's colour and emblem, and the page on which its owners choose them."""

from copy import copy
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.decks import MARKS, PATTERNS, suit_name
from leagues.clubs import colours, emblems, services
from leagues.clubs.display import look
from leagues.core.wording import words
from leagues.models import Club, Emblem, Role
from leagues.web.forms import EditForm, set_choices
from leagues.web.staff_pages import StaffRequest, club_view
from leagues.web.submitting import posted, submit

PICTURE = "picture"
SUGGESTED = {
    colours.USUAL: _("Green"),
    "#0f6470": _("Teal"),
    "#1f4788": _("Blue"),
    "#5b2d75": _("Purple"),
    "#7d1d2f": _("Wine red"),
    "#9a3f12": _("Rust"),
    "#33363b": _("Slate"),
}


@require_safe
def stylesheet(request: HttpRequest, club: str) -> HttpResponse:
    """With `colour`, that one's instead, for the preview."""
    found = get_object_or_404(Club, slug=club)
    try:
        text = look.stylesheet(request.GET.get("colour", found.colour))
    except ValueError as error:
        raise Http404 from error
    return _kept(request, text, "text/css", look.Look(found).stylesheet_version)


@require_safe
def emblem(request: HttpRequest, club: str) -> HttpResponse:
    found = get_object_or_404(Club, slug=club)
    version = look.Look(found).emblem_version
    if found.emblem_digest:
        stored = get_object_or_404(Emblem, club=found, club__emblem_digest=version)
        return _kept(request, bytes(stored.picture), "image/png", version)
    if not found.suit_mark:
        raise Http404
    return _kept(request, look.mark_on_a_tile(found.suit_mark), "image/svg+xml", version)


def _kept(request: HttpRequest, body: str | bytes, media_type: str, version: str) -> HttpResponse:
    is_current = request.GET.dict() == {"v": version}
    keep = "public, max-age=31536000, immutable" if is_current else "no-cache"
    return HttpResponse(body, media_type, headers={"Cache-Control": keep})


class LookForm(EditForm, forms.Form):
    colour = forms.CharField(label=_("Colour"), widget=forms.ColorInput, max_length=7)
    emblem = forms.ChoiceField(required=False)
    file = forms.FileField(
        label=_("Or upload a picture"),
        required=False,
        help_text=_("PNG, JPEG or WebP. A square one looks best."),
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}),
    )
    description = forms.CharField(
        label=_("A few lines about the club"),
        required=False,
        max_length=2000,
        help_text=_("Such as when and where you play, and how to join."),
        widget=forms.Textarea({"rows": 4}),
    )

    def __init__(self, request: HttpRequest, club: Club) -> None:
        initial = {
            "colour": club.colour.lower() or colours.USUAL,
            "emblem": PICTURE if club.emblem_digest else club.suit_mark,
            "description": club.description,
        }
        super().__init__(posted(request), request.FILES or None, initial=initial)
        marks = [mark for own in MARKS.values() for mark in own.values()]
        set_choices(self, "emblem", [(each, each) for each in ("", PICTURE, *marks)])

    def clean_description(self) -> str:
        return str(self.cleaned_data["description"]).replace("\r\n", "\n")


@club_view(Role.OWNER)
def choose(request: StaffRequest, club: Club) -> HttpResponse:
    form = LookForm(request, club)

    def save() -> None:
        changes = form.changes()
        chosen, picture = changes.pop("emblem", PICTURE), None
        changes.pop("file", None)
        if file := form.cleaned_data["file"]:
            emblems.check_size(file.size)
            picture = file.read()
        elif chosen != PICTURE:
            changes["suit_mark"], picture = chosen, b""
        # On a copy: the page must not wear a colour that was refused.
        services.save_look(copy(club), request.user, changes, picture)

    context = {
        "form": form,
        "club": club,
        "suggested": SUGGESTED.items(),
        "marks": _marks(),
        "most_bytes": emblems.MOST_MEGABYTES * 2**20,
        "too_large": words(emblems.TOO_LARGE),
    }
    done = gettext("The club’s look is saved.")
    return submit(request, [form], save, request.path, done) or render(
        request, "clubs/staff/look.html", context
    )


def _marks() -> list[dict[str, Any]]:
    return [
        {
            "value": mark,
            "pattern": pattern,
            "suit": suit,
            "label": f"{words(suit_name(suit, pattern))} · {words(PATTERNS[pattern].name)}",
        }
        for pattern, own in MARKS.items()
        for suit, mark in own.items()
    ]
