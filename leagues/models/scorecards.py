from django.db import models
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from leagues.models.backstage import restrict_if_on_show
from leagues.models.clubs import Deck, Player
from leagues.models.events import Entry, Event
from leagues.models.rounds import Round, numbered_round
from leagues.models.teams import Venue
from scoring.sides import by_side


class Scorecards(models.QuerySet["Scorecard"]):
    """The two differ only in a team event."""

    def matches(self) -> "Scorecards":
        """What was drawn and is ranked: fixtures, not their boards."""
        return self.filter(part_of=None)

    def tables(self) -> "Scorecards":
        """Where cards are played: boards, not their fixtures."""
        return self.filter(fixture=None)


class Scorecard(models.Model):
    """One table's match. Its facts are its deals or its `result`, and `closed`.

    In a team event it is a fixture, whose facts are its boards or its `result`, or such a board.
    """

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting for players")
        PLAYING = "playing", _("Playing")
        HANDED_IN = "handed_in", _("To confirm")
        FINISHED = "finished", _("Finished")
        VOID = "void", _("Void")
        # Fixtures in which nothing has been played. The second is of a team that has withdrawn.
        TO_PLAY = "to_play", _("To play")
        CANCELLED = "cancelled", _("Cancelled")
        # A board that lacks a line-up, or whose fixture has a result of its own.
        UNPLAYED = "unplayed", _("Not played")

    event = models.ForeignKey(Event, models.CASCADE, "scorecards", verbose_name=_("event"))
    # A void scorecard leaves its round, and stays for its history.
    round = models.ForeignKey(
        Round, models.CASCADE, "scorecards", null=True, blank=True, verbose_name=_("round")
    )
    table = models.PositiveIntegerField(_("table"))
    slot = models.CharField(max_length=40, blank=True)
    # A board's fixture, and its number there from 1.
    part_of = models.ForeignKey("self", models.CASCADE, "boards", null=True, blank=True)
    board = models.PositiveSmallIntegerField(null=True, blank=True)
    # Copied from the format: play goes on until there is one winner.
    decisive = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=1)
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.PLAYING)
    result = models.JSONField(null=True, blank=True)
    closed = models.BooleanField(default=False)
    # The side that vouches for a result which does not count yet, and the one that disputes it.
    handed_in_by = models.PositiveSmallIntegerField(null=True, blank=True)
    disputed_by = models.PositiveSmallIntegerField(null=True, blank=True)
    reason = models.CharField(_("reason"), max_length=200, blank=True)
    # Order of play is this, then the round's number, then the id.
    played_at = models.DateTimeField(_("time of play"))
    # The pack in use, where the table shares one.
    deck = models.ForeignKey(Deck, models.SET_NULL, "+", null=True, blank=True)
    # The table's link is signed with this number, so raising it kills every earlier link.
    link_serial = models.PositiveIntegerField(default=0, editable=False)
    link_revoked = models.BooleanField(default=False, editable=False)

    objects = Scorecards.as_manager()

    class Meta:
        ordering = ["table", "id"]
        verbose_name = _("scorecard")
        verbose_name_plural = _("scorecards")

    def __str__(self) -> str:
        table = str(_("Table %(number)s") % {"number": self.table})
        return f"{table} · {self.board_name}" if self.board else table

    @property
    def board_name(self) -> str:
        return str(_("Board %(number)s") % {"number": self.board}) if self.board else ""

    @property
    def round_name(self) -> str:
        if self.round is None:
            return ""
        # Only a bracket's matches have a slot, and the others can do without the query.
        number = self.round.number
        return self.round.names.of(number, self.slot) if self.slot else numbered_round(number)

    @property
    def drawn_round_name(self) -> str:
        """Empty in free play and on a ladder, where people know nothing of rounds."""
        return self.round_name if self.round and self.round.stage.kind.has_draw else ""

    @property
    def sides(self) -> list[list[int]]:
        """Entry ids. For many scorecards, prefetch `seats`."""
        seats = self.seats.all()
        return by_side((seat.entry_id for seat in seats), (seat.side for seat in seats))

    @property
    def is_fixture(self) -> bool:
        return bool(self.event.fixture) and self.part_of_id is None

    @property
    def is_challenge(self) -> bool:
        return self.round is not None and self.round.stage.kind.takes_challenges

    @property
    def has_outcome(self) -> bool:
        return self.state in (self.State.HANDED_IN, self.State.FINISHED)


UNFINISHED = (
    Scorecard.State.WAITING,
    Scorecard.State.PLAYING,
    Scorecard.State.HANDED_IN,
    Scorecard.State.TO_PLAY,
)


class Fixture(models.Model):
    """What a fixture has beside its scorecard, whose id it shares. Side 0 is at home."""

    scorecard = models.OneToOneField(
        Scorecard, models.CASCADE, primary_key=True, related_name="fixture"
    )
    # Empty while it is postponed without a new date.
    date = models.DateField(_("date"), null=True, blank=True)
    postponed = models.BooleanField(_("postponed"), default=False)
    venue = models.ForeignKey(Venue, models.SET_NULL, "fixtures", null=True, blank=True)

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def when(self) -> str:
        if self.date is None:
            return str(_("Postponed, no new date yet"))
        day = date_format(self.date)
        return str(_("Postponed to %(day)s") % {"day": day}) if self.postponed else day


class Seat(models.Model):
    """Seats with the same `side` score together. It and `position` on that side count from 0."""

    scorecard = models.ForeignKey(Scorecard, models.CASCADE, "seats", db_index=False)
    entry = models.ForeignKey(Entry, restrict_if_on_show, "seats")
    side = models.PositiveSmallIntegerField()
    position = models.PositiveSmallIntegerField(default=0)
    # A side's own pack is held by its first seat.
    deck = models.ForeignKey(Deck, models.SET_NULL, "+", null=True, blank=True)
    # Has left the table with its whole side, keeping the deals played so far.
    gone = models.BooleanField(default=False)

    class Meta:
        ordering = ["side", "position"]
        constraints = [
            models.UniqueConstraint(
                fields=["scorecard", "side", "position"], name="one_seat_per_position"
            )
        ]

    def __str__(self) -> str:
        return f"{self.scorecard_id}/{self.side}"


class Substitute(models.Model):
    """The entry keeps the result; the rating goes to the person who played.

    A team's entry has no players of its own, so a board's line-up `replaces` nobody.
    """

    seat = models.ForeignKey(Seat, models.CASCADE, "substitutes")
    replaces = models.ForeignKey(Player, models.RESTRICT, "+", null=True, blank=True)
    player = models.ForeignKey(Player, models.RESTRICT, "+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "replaces"], name="replaced_once")]

    def __str__(self) -> str:
        return str(self.player)


class Deal(models.Model):
    scorecard = models.ForeignKey(Scorecard, models.CASCADE, "deals", db_index=False)
    number = models.PositiveSmallIntegerField(_("number"))
    facts = models.JSONField(_("facts"))

    class Meta:
        ordering = ["number"]
        verbose_name = _("deal")
        verbose_name_plural = _("deals")
        constraints = [
            models.UniqueConstraint(fields=["scorecard", "number"], name="one_deal_per_number")
        ]

    def __str__(self) -> str:
        return str(_("Deal %(number)s") % {"number": self.number})
