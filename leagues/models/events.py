import secrets
from decimal import Decimal
from typing import Any

from django.core.validators import MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.rules import Rules, stored_rules
from leagues.models.backstage import OnShow, restrict_if_on_show
from leagues.models.clubs import LONGEST_NAME, Club, Player
from leagues.models.teams import LeagueSeason, Team
from leagues.models.versioned import Versioned
from scoring.fixtures.rules import AS_A_MATCH, FixtureRules, stored_fixture
from scoring.formats.base import Format
from scoring.formats.registry import FORMATS


def new_seed() -> int:
    return secrets.randbits(31)


def money(label: Any) -> "models.DecimalField[Any, Decimal | None]":
    """An amount in the club's currency, or none."""
    at_least_nothing = [MinValueValidator(0)]
    return models.DecimalField(
        label, max_digits=10, decimal_places=2, null=True, blank=True, validators=at_least_nothing
    )


class Event(Versioned):
    class TableScoring(models.TextChoices):
        OFF = "off", _("Only staff enter results")
        CONFIRM = "confirm", _("Tables enter results, and staff confirm them")
        AT_ONCE = "at_once", _("Tables enter results, and they count at once")

    class SelfReport(models.TextChoices):
        OFF = "off", _("Players do not report their own matches")
        CONFIRM = "confirm", _("A player reports the result, and an opponent or staff confirms it")
        AT_ONCE = "at_once", _("A player reports the result, and it counts at once")

    class SigningUp(models.TextChoices):
        OFF = "off", _("Only staff enter players")
        APPROVE = "approve", _("Anyone can sign up, and staff approve them")
        OPEN = "open", _("Anyone can sign up, and is entered at once")

    club = models.ForeignKey(Club, models.CASCADE, "events", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    slug = models.SlugField(_("short name"), max_length=60, help_text=_("Used in web addresses."))
    date = models.DateField(_("date"))
    start_time = models.TimeField(_("start time"), null=True, blank=True)
    venue = models.CharField(_("venue"), max_length=LONGEST_NAME, blank=True)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    public = models.BooleanField(_("public"), default=False)
    game = models.CharField(_("game"), max_length=40)
    preset = models.CharField(_("preset"), max_length=40)
    # Every option is spelt out: old results must not move when a release alters a preset.
    options = models.JSONField(default=dict)
    points = models.JSONField(default=dict, blank=True)
    # Set in a team event only, with every field spelt out.
    fixture = models.JSONField(null=True, blank=True)
    # True for events from release 1.0 and its club files, which keep their figures.
    counts_past_target = models.BooleanField(default=True, editable=False)
    table_scoring = models.CharField(
        _("scoring at the table"), max_length=10, choices=TableScoring, default=TableScoring.OFF
    )
    self_report = models.CharField(
        _("reporting by personal link"), max_length=10, choices=SelfReport, default=SelfReport.OFF
    )
    sign_up = models.CharField(
        _("sign-up"), max_length=10, choices=SigningUp, default=SigningUp.OFF
    )
    capacity = models.PositiveSmallIntegerField(_("places"), null=True, blank=True)
    sign_up_closes = models.DateTimeField(_("sign-up closes"), null=True, blank=True)
    fee = money(_("entry fee"))
    rebuy_fee = money(_("rebuy fee"))
    # Made by quick play. Nobody sets it up or finishes it.
    casual = models.BooleanField(default=False, editable=False)
    round_minutes = models.PositiveSmallIntegerField(_("minutes per round"), null=True, blank=True)
    seed = models.PositiveIntegerField(default=new_seed, editable=False)
    # Set when staff finish the event themselves.
    finished_at = models.DateTimeField(null=True, editable=False)
    # Published with the standings, for lists. Decisions ask `EventRecord.is_over`.
    published_as_over = models.BooleanField(default=False, editable=False)

    objects = OnShow()

    class Meta(Versioned.Meta):
        ordering = ["-date", "-id"]
        verbose_name = _("event")
        verbose_name_plural = _("events")
        constraints = [models.UniqueConstraint(fields=["club", "slug"], name="one_event_per_slug")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("public:event", args=[self.club.slug, self.slug])

    @property
    def title(self) -> str:
        """Where nothing else names the league, since every season has a "Division 1"."""
        if self.fixture and hasattr(self, "division"):
            return f"{self.division.season.title} · {self.name}"
        return self.name

    @property
    def is_undated(self) -> bool:
        """In a league, `date` is a stand-in until the fixtures are drawn."""
        return bool(self.fixture) and hasattr(self, "division") and not self.rounds.exists()

    @property
    def rules(self) -> Rules:
        return stored_rules(self.game, self.preset, self.options)

    @property
    def fixture_rules(self) -> FixtureRules:
        """Of a team event."""
        return stored_fixture(self.fixture)

    @property
    def match_rules(self) -> Rules:
        """What formats and standings go by. In a team event, `rules` are only the boards'."""
        return AS_A_MATCH if self.fixture else self.rules


class Division(models.Model):
    """An event's place in a league. Level 1 is the top, and a cup has none."""

    season = models.ForeignKey(LeagueSeason, models.CASCADE, "divisions")
    event = models.OneToOneField(Event, models.CASCADE, related_name="division")
    level = models.PositiveSmallIntegerField(_("level"), null=True, blank=True)

    class Meta:
        ordering = [models.F("level").asc(nulls_last=True), "id"]

    def __str__(self) -> str:
        return str(self.event)


class Stage(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, "stages")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(_("name"), max_length=LONGEST_NAME, blank=True)
    format = models.CharField(_("format"), max_length=40)
    format_options = models.JSONField(default=dict, blank=True)
    ranking = models.JSONField(default=list)
    # How many of the stage before go on to this one.
    qualifiers = models.PositiveSmallIntegerField(_("qualifiers"), null=True, blank=True)
    # Entry ids in seeding order, fixed by the first draw. Late entries follow in stage 1.
    lineup = models.JSONField(default=list, editable=False)
    # Ended by staff before its format would end it.
    closed = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="one_stage_per_number")
        ]

    def __str__(self) -> str:
        return self.name or str(_("Stage %(number)s") % {"number": self.number})

    @property
    def kind(self) -> Format:
        """The format that `format` names. Ask it what the stage can do."""
        return FORMATS[self.format]

    @property
    def tickets(self) -> int:
        return self.kind.tickets(self.format_options)

    @property
    def table_size(self) -> int | None:
        return self.kind.table_size(self.format_options)


class Entry(models.Model):
    """One player, fixed partners or a `team`. With tickets, a player has several entries."""

    event = models.ForeignKey(Event, models.CASCADE, "entries")
    players: "models.ManyToManyField[Player, EntryPlayer]" = models.ManyToManyField(
        Player, through="EntryPlayer", related_name="entries"
    )
    # In a team event. The entry then has no players: each board names its own.
    team = models.ForeignKey(Team, models.RESTRICT, "entries", null=True, blank=True)
    team_name = models.CharField(_("team name"), max_length=LONGEST_NAME, blank=True)
    ticket = models.PositiveSmallIntegerField(default=1)
    lot = models.PositiveIntegerField(default=new_seed)
    checked_in = models.BooleanField(_("checked in"), default=False)
    paid = models.BooleanField(_("paid"), default=False)
    rebuy_paid = models.BooleanField(_("rebuy paid"), default=False)
    # Plays and is an opponent like any other, but takes no place in the table or a season.
    guest = models.BooleanField(_("guest"), default=False)
    # What it has said about the next round. That draw clears both.
    coming = models.BooleanField(_("comes to the next round"), default=False)
    resting = models.BooleanField(_("sits out the next round"), default=False)
    # The number of the stage it left in, so that earlier stages stay as they were.
    withdrawn_in = models.PositiveSmallIntegerField(null=True, blank=True)
    # What stands of a team's results can depend on who had left before it.
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    fixed_table = models.PositiveSmallIntegerField(_("fixed table"), null=True, blank=True)
    extra_lives = models.PositiveSmallIntegerField(default=0)
    # The number of the round that it went out in before it bought `extra_lives`.
    rebuy_round = models.PositiveIntegerField(null=True, blank=True)
    # Empty for one more than the entry before. Read it with `core.start_numbers`.
    start_number = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        constraints = [
            models.UniqueConstraint(
                fields=["event", "team"],
                condition=models.Q(team__isnull=False),
                name="team_enters_once",
            )
        ]

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def withdrawn(self) -> bool:
        return self.withdrawn_in is not None


class EntryPlayer(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, "members")
    player = models.ForeignKey(Player, restrict_if_on_show, "+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["entry", "player"], name="once_per_entry")]

    def __str__(self) -> str:
        return str(self.player)


class Penalty(models.Model):
    """Amounts taken off an entry in one stage."""

    stage = models.ForeignKey(Stage, models.CASCADE, "penalties")
    entry = models.ForeignKey(Entry, models.CASCADE, "penalties")
    points = models.DecimalField(_("points"), max_digits=10, decimal_places=4, default=0)
    score = models.IntegerField(_("score"), default=0)
    reason = models.CharField(_("reason"), max_length=200)
    given_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.reason


class Decider(models.Model):
    """The place that a lot or a play-off gave an entry which shared a rank."""

    stage = models.ForeignKey(Stage, models.CASCADE, "deciders")
    entry = models.ForeignKey(Entry, models.CASCADE, "+")
    place = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["place", "id"]
        constraints = [models.UniqueConstraint(fields=["stage", "entry"], name="decided_once")]

    def __str__(self) -> str:
        return str(self.place)


class Snapshot(models.Model):
    """An event's published figures. It holds ids, never names, and can always be rebuilt."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="snapshot")
    version = models.PositiveBigIntegerField()
    data = models.JSONField()
    # A digest of all that the ranking in `data` depends on.
    basis = models.CharField(max_length=32, blank=True)
    # JSON kept as text, as `core.results` writes it: how each entry and each match ended.
    finishes = models.TextField(blank=True)
    outcomes = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.event_id} v{self.version}"
