from django.db import models
from django.utils import timezone

from leagues.models.clubs import DIGEST_LENGTH, Club, Player
from leagues.models.events import Event
from leagues.models.imports import Import, SheetKind
from leagues.models.rounds import Round
from leagues.models.scorecards import Scorecard


class Source(models.Model):
    """A spreadsheet that is imported again as it grows: how it is read, and where it goes.

    Cells can hold names, so headings, rows and the sheet's title are kept as digests only.
    """

    club = models.ForeignKey(Club, models.CASCADE, "sources")
    kind = models.CharField(max_length=10, choices=SheetKind)
    used_at = models.DateTimeField(default=timezone.now)
    imports = models.ManyToManyField(Import, "sources", blank=True)

    # A sheet has either an event, or a slug and a name that begin those of one for each period.
    event = models.ForeignKey(Event, models.SET_NULL, "+", null=True, blank=True)
    slug = models.SlugField(max_length=60, blank=True, db_index=False)
    event_name = models.CharField(max_length=100, blank=True)
    # The rest of the target and of the choices, by name.
    settings = models.JSONField(default=dict, blank=True)

    # Each is a list of words. `roles` has one for each heading.
    sheet = models.CharField(max_length=DIGEST_LENGTH, blank=True)
    headings = models.TextField(blank=True)
    roles = models.TextField(blank=True)
    sample_rows = models.TextField(blank=True)
    skip_rows = models.TextField(blank=True)
    keep_rows = models.TextField(blank=True)

    class Meta:
        ordering = ["-used_at", "-id"]

    def __str__(self) -> str:
        return self.slug or self.kind


class SourceName(models.Model):
    """Whom a name in a source stands for."""

    source = models.ForeignKey(Source, models.CASCADE, "names")
    digest = models.CharField(max_length=DIGEST_LENGTH)
    player = models.ForeignKey(Player, models.CASCADE, "+")

    def __str__(self) -> str:
        return self.digest


class ReplacedMatch(models.Model):
    """A match that an import voided because its row had changed or gone. Undoing restores it."""

    record = models.ForeignKey(Import, models.CASCADE, "replaced")
    scorecard = models.OneToOneField(Scorecard, models.CASCADE, related_name="+")
    round = models.ForeignKey(Round, models.SET_NULL, "+", null=True, blank=True)
    # The digest of the match that took its place, if one did.
    successor = models.CharField(max_length=16, blank=True)

    def __str__(self) -> str:
        return self.successor
