from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from leagues.models.clubs import Club, Player
from leagues.models.events import Entry, Event
from leagues.models.scorecards import Scorecard

LONGEST_FILE_NAME = 120


class SheetKind(models.TextChoices):
    RESULTS = "results", _("Results")
    PLAYERS = "players", _("A list of players")


class Import(models.Model):
    """One sheet that was taken in, with everything it created, so that it can be undone."""

    club = models.ForeignKey(Club, models.CASCADE, "imports")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True)
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=10, choices=SheetKind)
    file_name = models.CharField(max_length=LONGEST_FILE_NAME, blank=True)
    new_players = models.ManyToManyField(Player, "+")
    new_events = models.ManyToManyField(Event, "+")
    new_entries = models.ManyToManyField(Entry, "+")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.file_name


class ImportedMatch(models.Model):
    """The digest is of the match as the sheet had it, so it outlasts corrections and renaming."""

    source = models.ForeignKey(Import, models.CASCADE, "matches")
    scorecard = models.OneToOneField(Scorecard, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=16)

    def __str__(self) -> str:
        return self.digest


class Upload(models.Model):
    """A file that waits while its preview is looked at. Any server process can find it here."""

    club = models.ForeignKey(Club, models.CASCADE, "uploads")
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=10, choices=SheetKind)
    file_name = models.CharField(max_length=LONGEST_FILE_NAME, blank=True)
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.file_name
