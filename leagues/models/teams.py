import secrets

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from leagues.models.clubs import LONGEST_NAME, Club, Player


def new_link_key() -> int:
    return secrets.randbits(31)


class Venue(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, "venues", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    address = models.CharField(_("address"), max_length=200, blank=True)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name


class Team(models.Model):
    """It outlives a season, and enters each event anew."""

    club = models.ForeignKey(Club, models.CASCADE, "teams", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    venue = models.ForeignKey(
        Venue, models.SET_NULL, "teams", null=True, blank=True, verbose_name=_("venue")
    )
    # Its captain's links are signed with this number, so a new one kills them all.
    link_key = models.PositiveIntegerField(default=new_link_key, editable=False)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name


class Signing(models.Model):
    """A player's time in a squad. `left` is the first day that they were no longer in it."""

    team = models.ForeignKey(Team, models.CASCADE, "signings")
    player = models.ForeignKey(Player, models.CASCADE, "signings")
    joined = models.DateField()
    left = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["team", "player"], condition=models.Q(left=None), name="signed_once"
            )
        ]

    def __str__(self) -> str:
        return str(self.player)


class League(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, "leagues", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    slug = models.SlugField(_("short name"), max_length=60, help_text=_("Used in web addresses."))

    class Meta:
        ordering = ["name", "id"]
        constraints = [models.UniqueConstraint(fields=["club", "slug"], name="one_league_per_slug")]

    def __str__(self) -> str:
        return self.name


class LeagueSeason(models.Model):
    """The divisions that are played side by side. `number` counts from 1."""

    league = models.ForeignKey(League, models.CASCADE, "seasons")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(_("name"), max_length=LONGEST_NAME)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["league", "number"], name="one_season_per_number")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        league = self.league
        return reverse("public:league", args=[league.club.slug, league.slug, self.number])

    @property
    def title(self) -> str:
        return f"{self.league} {self.name}"
