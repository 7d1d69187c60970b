from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.models.clubs import LONGEST_NAME, Club, Player
from leagues.models.events import Event
from leagues.models.versioned import Versioned

ALL_TIME = "all-time"


class Season(Versioned):
    """Every club with results has the season `ALL_TIME`, which is made for it."""

    class Basis(models.TextChoices):
        RANK = "rank", _("The final rank in each event")
        POINTS = "points", _("Each event’s own points")
        SCORE = "score", _("Each event’s own score")
        GAMES = "games", _("Every match by itself: played, won, win rate and average")

    club = models.ForeignKey(Club, models.CASCADE, "seasons", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=LONGEST_NAME, blank=True)
    slug = models.SlugField(_("short name"), max_length=60, help_text=_("Used in web addresses."))
    public = models.BooleanField(
        _("public"), default=True, help_text=_("Visitors see a table of its public events only.")
    )
    starts = models.DateField(_("first day"), null=True, blank=True)
    ends = models.DateField(_("last day"), null=True, blank=True)
    # Empty for every game.
    games = models.JSONField(_("games"), default=list, blank=True)
    chosen_only = models.BooleanField(_("count only the events that I choose"), default=False)
    under_way = models.BooleanField(_("include events that are still under way"), default=False)
    quick_play = models.BooleanField(_("include quick play"), default=True)
    basis = models.CharField(
        _("season points come from"), max_length=10, choices=Basis, default=Basis.RANK
    )
    rank_points = models.JSONField(_("points by rank"), default=list, blank=True)
    best = models.PositiveSmallIntegerField(
        _("best results that count"),
        null=True,
        blank=True,
        help_text=_("Leave empty to count them all."),
    )
    least_events = models.PositiveSmallIntegerField(_("events needed for a rank"), default=0)
    # Ids of the events in the published tables.
    counted = models.JSONField(default=list, editable=False)

    class Meta(Versioned.Meta):
        ordering = [models.F("starts").desc(nulls_last=True), "-id"]
        verbose_name = _("season")
        verbose_name_plural = _("seasons")
        constraints = [models.UniqueConstraint(fields=["club", "slug"], name="one_season_per_slug")]

    def __str__(self) -> str:
        return self.name or gettext("All time")

    def get_absolute_url(self) -> str:
        return reverse("public:season", args=[self.club.slug, self.slug])


class EventWeight(models.Model):
    """An event counted whatever its date and game; with a weight of 0, one left out."""

    season = models.ForeignKey(Season, models.CASCADE, "weights")
    event = models.ForeignKey(Event, models.CASCADE, "+", verbose_name=_("event"))
    weight = models.DecimalField(_("weight"), max_digits=6, decimal_places=2, default=1)

    class Meta:
        ordering = ["id"]
        verbose_name = _("chosen event")
        verbose_name_plural = _("chosen events")
        constraints = [models.UniqueConstraint(fields=["season", "event"], name="weighted_once")]

    def __str__(self) -> str:
        return f"{self.event} × {self.weight}"


class Published(models.Model):
    """Figures that a task can rebuild. They hold ids, never names.

    There is one set from public events and one from all. `figures` is JSON kept as text, so that
    it is encoded before the write lock is taken.
    """

    public = models.BooleanField()
    figures = models.TextField()

    class Meta:
        abstract = True


class SeasonTable(Published):
    season = models.ForeignKey(Season, models.CASCADE, "tables")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "public"], name="one_table_each")]

    def __str__(self) -> str:
        return str(self.season)


class GameHistory(Versioned):
    """The version of a club's ratings, careers and records in one game."""

    club = models.ForeignKey(Club, models.CASCADE, "histories", verbose_name=_("club"))
    game = models.CharField(_("game"), max_length=40)
    # Ids of the events in the published figures.
    counted = models.JSONField(default=list, editable=False)
    counted_in_public = models.JSONField(default=list, editable=False)

    class Meta(Versioned.Meta):
        ordering = ["id"]
        verbose_name = _("ratings")
        verbose_name_plural = _("ratings")
        constraints = [models.UniqueConstraint(fields=["club", "game"], name="one_history_each")]

    def __str__(self) -> str:
        return self.game


class RatingList(Published):
    history = models.ForeignKey(GameHistory, models.CASCADE, "lists")
    version = models.PositiveBigIntegerField(default=0)
    # A `Chronicle` after the first `settled` matches in order of play.
    settled = models.PositiveIntegerField(default=0)
    settled_digest = models.CharField(max_length=32, blank=True)
    checkpoint = models.BinaryField(default=b"")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["history", "public"], name="one_list_each")]

    def __str__(self) -> str:
        return str(self.history)


class Career(Published):
    """A chapter of a player's career. One that is not `settled` comes after the checkpoint."""

    settled = models.BooleanField(default=True)
    history = models.ForeignKey(GameHistory, models.CASCADE, "careers")
    player = models.ForeignKey(Player, models.CASCADE, "+")

    def __str__(self) -> str:
        return str(self.player)
