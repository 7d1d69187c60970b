from django.db import models
from django.db.models import F, Q

OUTDATED = Q(version__gt=F("published_version"))


class Versioned(models.Model):
    """Something whose derived figures a task publishes.

    A version ahead of the published one is work to do, so a lost message loses nothing.
    Save such rows with `update_fields`, or an old version would be written back.
    """

    version = models.PositiveBigIntegerField(default=1, editable=False)
    published_version = models.PositiveBigIntegerField(default=0, editable=False)
    published_release = models.CharField(max_length=16, blank=True, editable=False)
    outdated_at = models.DateTimeField(null=True, editable=False)
    failures = models.PositiveIntegerField(default=0, editable=False)
    last_error = models.TextField(blank=True, editable=False)
    retry_at = models.DateTimeField(null=True, editable=False)
    club_id: int

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["club"], condition=OUTDATED, name="%(class)s_outdated")]

    @property
    def stale(self) -> bool:
        return self.version > self.published_version
