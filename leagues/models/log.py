from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from leagues.models.clubs import Club, Player
from leagues.models.events import Event
from leagues.models.scorecards import Scorecard


class LogEntry(models.Model):
    """Who changed what. Append-only, and it holds ids, never players' names."""

    club = models.ForeignKey(Club, models.CASCADE, "log", verbose_name=_("club"))
    event = models.ForeignKey(Event, models.SET_NULL, "log", null=True, verbose_name=_("event"))
    scorecard = models.ForeignKey(Scorecard, models.SET_NULL, "log", null=True)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True, verbose_name=_("user")
    )
    # Set where a player acted through their personal link.
    player = models.ForeignKey(Player, models.SET_NULL, "+", null=True)
    from_table = models.BooleanField(default=False)
    from_visitor = models.BooleanField(default=False)
    # Where a captain acted: 0 for the home team's, 1 for the visitors'.
    side = models.PositiveSmallIntegerField(null=True)
    at = models.DateTimeField(_("time"), default=timezone.now)
    action = models.CharField(_("action"), max_length=60)
    summary = models.JSONField()
    before = models.JSONField(_("before"), null=True)
    after = models.JSONField(_("after"), null=True)
    # Digests of a write's idempotency key and of its content, to recognise a retry.
    request_key = models.CharField(max_length=32, blank=True)
    request_digest = models.CharField(max_length=32, blank=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("log entry")
        verbose_name_plural = _("log")

    def __str__(self) -> str:
        return self.action
