"""All that "my page" shows, for the page and the API."""

from dataclasses import dataclass, field
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from leagues.core.audience import Audience, Row
from leagues.core.records import load_event
from leagues.core.versions import consistent_read
from leagues.models import UNFINISHED, Entry, Event, Player, SignUp, SitOut
from leagues.personal.display.matches import OwnMatch, latest_results, next_fixtures, open_matches
from leagues.personal.services.taking_part import asks_who_comes, round_to_answer_for
from leagues.ratings.display.published import game_ratings, rated_games
from leagues.rounds.display.draws import current_round
from leagues.rounds.display.moves import NextTable, next_tables
from leagues.sign_up.services import sign_ups, waiting_list
from leagues.standings.services.standings import published_standings
from leagues.teams.display.fixtures import FixtureLine

MOST_EVENTS = 12


@dataclass
class OwnEvent:
    """`asked_round` is the one that the player can say yes or no to."""

    event: Event
    entry: Entry
    rank: int | None = None
    ranked: int = 0
    sits_out: SitOut | None = None
    move: NextTable | None = None
    asked_round: int | None = None
    is_ladder: bool = False
    defenders: list[Row] = field(default_factory=list)
    sign_up: SignUp | None = None

    @property
    def coming(self) -> bool | None:
        return False if self.entry.resting else self.entry.coming or None


@dataclass(frozen=True)
class Offer:
    """An event that the player is not in, with their sign-up if they have made one."""

    event: Event
    places_left: int | None
    sign_up: SignUp | None

    @property
    def needs_partner(self) -> bool:
        return sign_ups.needs_partner(self.event)

    @property
    def position(self) -> int | None:
        return waiting_list.position(self.sign_up) if self.sign_up else None


@dataclass(frozen=True)
class Overview:
    player: Player
    matches: list[OwnMatch]
    fixtures: list[FixtureLine]
    events: list[OwnEvent]
    offers: list[Offer]
    results: list[OwnMatch]
    ratings: list[Row]

    @property
    def to_confirm(self) -> list[OwnMatch]:
        return [match for match in self.matches if match.rights.may_confirm]

    @property
    def to_play(self) -> list[OwnMatch]:
        return [match for match in self.matches if not match.scorecard.has_outcome]

    @property
    def awaits_a_table(self) -> bool:
        today = timezone.localdate(timezone=self.player.club.zone)
        tonight = (each for each in self.events if each.event.date == today and not each.is_ladder)
        return not self.matches and any(tonight)

    @property
    def waiting(self) -> list[OwnMatch]:
        """Results that someone else has to confirm or settle."""
        return [m for m in self.matches if m.scorecard.has_outcome and not m.rights.may_confirm]


@consistent_read()
def overview(player: Player) -> Overview:
    return Overview(
        player,
        open_matches(player),
        next_fixtures(player),
        _events(player),
        _offers(player),
        latest_results(player),
        _ratings(player),
    )


def _events(player: Player) -> list[OwnEvent]:
    running = Q(event__finished_at=None, event__published_as_over=False, event__casual=False)
    entries = player.entries.filter(running, withdrawn_in=None).select_related("event__club")
    yesterday = timezone.localdate(timezone=player.club.zone) - timedelta(days=1)
    found: dict[int, OwnEvent] = {}
    for entry in entries.order_by("-event__date", "pk"):
        event = entry.event
        if event.pk in found or len(found) == MOST_EVENTS:
            continue
        kind = event.stages.get(number=1).kind
        # An evening of free play is often never finished.
        if not kind.is_free_play or event.date >= yesterday:
            found[event.pk] = _own_event(player, entry)
    return list(found.values())


def _own_event(player: Player, entry: Entry) -> OwnEvent:
    event, own = entry.event, OwnEvent(entry.event, entry)
    published, round_ = published_standings(event, public=True), current_round(event)
    kind = (round_.stage if round_ else event.stages.get(number=1)).kind
    tickets = set(event.entries.filter(players=player).values_list("pk", flat=True))
    ranks = {row["entry"]: row["rank"] for row in published.rows}
    if kind.takes_challenges or any(row["played"] for row in published.rows):
        own.rank = min((ranks[each] for each in tickets & ranks.keys()), default=None)
        own.ranked = len(ranks)
    if round_ and round_.scorecards.filter(state__in=UNFINISHED).exists():
        own.sits_out = round_.sit_outs.filter(entry=entry).first()
    own.move = next_tables(event, round_).get(entry.pk)
    own.is_ladder = kind.takes_challenges
    if not round_:
        own.sign_up = player.sign_ups.filter(entry=entry).first()
    if own.is_ladder or asks_who_comes(event, kind):
        record = load_event(event)
        own.asked_round = round_to_answer_for(record, entry.pk)
        own.defenders = [
            {"entry": each, "name": published.names[each], "rank": ranks.get(each)}
            for each in record.current.format.defenders(record.current.plain, entry.pk)
        ]
    return own


def _offers(player: Player) -> list[Offer]:
    asked = {each.event_id: each for each in player.sign_ups.filter(entry=None)}
    on_offer = Q(public=True) & ~Q(sign_up=Event.SigningUp.OFF)
    events = player.club.events.filter(on_offer, finished_at=None, published_as_over=False)
    return [
        Offer(event, sign_ups.places_left(event), asked.get(event.pk))
        for event in events.exclude(entries__players=player).order_by("date", "pk")
        if event.pk in asked or sign_ups.is_open(event)
    ]


def _ratings(player: Player) -> list[Row]:
    """Their own row alone, so private events can count in it."""
    audience = Audience(player.club, public=False)
    played = set(
        player.club.histories.filter(careers__player=player).values_list("game", flat=True)
    )
    return [
        {"game": game} | {name: row[name] for name in ("rating", "deviation", "matches", "wins")}
        for game in rated_games(audience)
        if game.key in played
        for row in game_ratings(audience, game).rows
        if row["player"] == player.pk
    ]
