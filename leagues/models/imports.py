from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from leagues.models.backstage import OnShow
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

    objects = OnShow()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.file_name


# The tables that list what an import made, by the name of their other column.
MADE: dict[str, Any] = {
    "player": Import.new_players.through,
    "event": Import.new_events.through,
    "entry": Import.new_entries.through,
}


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


class ImportRun(models.Model):
    """A press of Import, and how far it has come. It has the id of its upload."""

    club = models.ForeignKey(Club, models.CASCADE, "+")
    # Emptied in the transaction that saves the import, as is `posted`.
    upload = models.OneToOneField(Upload, models.CASCADE, related_name="run", null=True)
    # The preview's form, to go back to if the import fails.
    posted = models.JSONField(default=list)
    touched_at = models.DateTimeField(default=timezone.now)
    phase = models.PositiveSmallIntegerField(default=0)
    percent = models.PositiveSmallIntegerField(default=0)
    has_ended = models.BooleanField(default=False)
    # A message: what was imported, or why nothing was.
    outcome = models.JSONField(null=True)
    # Where the results went, if to one event.
    event = models.ForeignKey(Event, models.SET_NULL, "+", null=True)

    def __str__(self) -> str:
        return f"#{self.pk}"


class Backstage(models.Model):
    """Says that someone is still at work in a hidden club. See `models/backstage.py`."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="+")
    touched_at = models.DateTimeField(default=timezone.now)
    is_closed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"#{self.pk}"
