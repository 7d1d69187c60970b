import secrets
from collections.abc import Sequence
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.decks import MARKS
from leagues.core.names import clean_name, name_key, search_key
from leagues.models.backstage import OnShow

LONGEST_NAME = 120
DIGEST_LENGTH = 32


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones())


def validate_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError(_("Choose a time zone such as Europe/Vienna."), code="time_zone")


def new_digest_key() -> str:
    return secrets.token_hex(16)


class Club(models.Model):
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    slug = models.SlugField(
        _("short name"), max_length=60, unique=True, help_text=_("Used in web addresses.")
    )
    description = models.TextField(_("description"), max_length=2000, blank=True)
    colour = models.CharField(
        _("colour"),
        max_length=7,
        blank=True,
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", _("Type a colour such as #8a1c2b."))],
    )
    # The emblem while the club has no picture.
    suit_mark = models.CharField(
        _("suit mark"),
        max_length=20,
        blank=True,
        choices=[(mark, mark) for marks in MARKS.values() for mark in marks.values()],
    )
    # Of its `Emblem`, if it has one: pages can link to the picture without loading it.
    emblem_digest = models.CharField(max_length=DIGEST_LENGTH, blank=True, editable=False)
    time_zone = models.CharField(
        _("time zone"), max_length=64, default="UTC", validators=[validate_time_zone]
    )
    language = models.CharField(
        _("language"),
        max_length=8,
        default="en",
        choices=[("en", "English"), ("de", "Deutsch"), ("hu", "Magyar")],
    )
    currency = models.CharField(
        _("currency"),
        max_length=3,
        default="EUR",
        validators=[RegexValidator(r"\A[A-Z]{3}\Z", _("Type three capitals, such as EUR or HUF."))],
    )
    # Keys the digests of names. They move with the club, so the server's secret would not do.
    digest_key = models.CharField(max_length=32, default=new_digest_key, editable=False)

    objects = OnShow()

    class Meta:
        ordering = ["name", "id"]
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("public:club", args=[self.slug])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Emblem(models.Model):
    """A club's own picture, as a small PNG. It lies in the database so that backups hold it."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="+")
    picture = models.BinaryField()

    def __str__(self) -> str:
        return str(self.club)


class Role(models.TextChoices):
    """Each role can do all that the ones below it can."""

    OWNER = "owner", _("Owner")
    DIRECTOR = "director", _("Director")
    SCORER = "scorer", _("Scorer")


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, "memberships", verbose_name=_("club"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, "memberships", verbose_name=_("user")
    )
    role = models.CharField(_("role"), max_length=10, choices=Role)

    class Meta:
        verbose_name = _("staff member")
        verbose_name_plural = _("staff")
        constraints = [models.UniqueConstraint(fields=["user", "club"], name="one_role_per_club")]

    def __str__(self) -> str:
        return f"{self.user} ({self.get_role_display()})"


class Player(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, "players", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    distinction = models.CharField(
        _("told apart by"),
        max_length=40,
        blank=True,
        help_text=_("Shown after the name when two members share it, such as “senior”."),
    )
    name_key = models.TextField(editable=False)
    search_key = models.TextField(editable=False)
    categories = models.JSONField(_("categories"), default=list, blank=True)
    active = models.BooleanField(
        _("active"), default=True, help_text=_("Former members are not offered for new events.")
    )
    hidden = models.BooleanField(_("hide the name from public pages"), default=False)
    forgotten = models.BooleanField(_("forgotten"), default=False, editable=False)
    # Made by a stranger's sign-up, and goes with it until staff have said who this is.
    unconfirmed = models.BooleanField(default=False, editable=False)

    # Never stored. `forget_player` reports here which texts may still hold the name.
    kept_texts: Sequence[str] = ()

    class Meta:
        ordering = ["search_key", "id"]
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [models.Index(fields=["club", "name_key"])]

    def __str__(self) -> str:
        return self.label(public=False)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.make_keys()
        super().save(*args, **kwargs)

    def make_keys(self) -> None:
        """`bulk_create` skips `save`, so its callers run this themselves."""
        self.name = clean_name(self.name)
        self.name_key = name_key(self.name)
        self.search_key = search_key(self.name)

    def label(self, *, public: bool) -> str:
        return player_label(
            self.pk, self.name, self.distinction, self.hidden, self.forgotten, public=public
        )


def player_label(
    number: int, name: str, distinction: str, hidden: bool, forgotten: bool, *, public: bool
) -> str:
    if forgotten or (public and hidden):
        return gettext("Player %(number)s") % {"number": number}
    return f"{name} ({distinction})" if distinction else name


class FormerName(models.Model):
    """A name given up by renaming, merging or forgetting, and who holds its results now."""

    player = models.ForeignKey(Player, models.CASCADE, "former_names")
    digest = models.CharField(max_length=DIGEST_LENGTH)

    def __str__(self) -> str:
        return self.digest


class Deck(models.Model):
    """One of the club's physical packs."""

    class Pattern(models.TextChoices):
        FRENCH = "french", _("French")
        TELL = "tell", _("Tell (German-suited)")
        ITALIAN = "italian", _("Italian")

    club = models.ForeignKey(Club, models.CASCADE, "decks", verbose_name=_("club"))
    pattern = models.CharField(_("pattern"), max_length=10, choices=Pattern, default=Pattern.FRENCH)
    size = models.PositiveSmallIntegerField(_("cards"), default=52)
    back = models.CharField(
        _("back"), max_length=60, help_text=_("What the backs look like, such as “red tartan”.")
    )
    name = models.CharField(
        _("name"),
        max_length=60,
        blank=True,
        help_text=_("What is written on the box, if anything."),
    )
    active = models.BooleanField(_("in use"), default=True)

    class Meta:
        ordering = ["back", "id"]
        verbose_name = _("deck")
        verbose_name_plural = _("decks")

    def __str__(self) -> str:
        return f"{self.name} ({self.back})" if self.name else self.back
