"""Where a club keeps what people type freely. Every text field is searched or declared safe."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.db.models import Model, QuerySet, SlugField, TextField
from django.utils.translation import gettext_lazy as _

from leagues.models import (
    Club,
    Deck,
    Entry,
    Event,
    HouseRules,
    Import,
    League,
    LeagueSeason,
    LogEntry,
    OneTimeLink,
    Penalty,
    Player,
    Prize,
    Scorecard,
    Season,
    SignUp,
    Source,
    Stage,
    Team,
    Venue,
)
from leagues.players.services.players import LONGEST_CATEGORY

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LONGEST_LOGGED = 2000


@dataclass(frozen=True, eq=False)
class Kind:
    """One field. `unique_among` names the columns that rows share if their texts must differ."""

    model: type[Model]
    field: str
    to_club: str
    label: "StrOrPromise"
    may_be_empty: bool = False
    unique_among: tuple[str, ...] | None = None
    # The lookup of a name that tells the reader which row is meant.
    context: str = ""

    @property
    def code(self) -> str:
        return f"{self.model._meta.model_name}.{self.field}"

    @property
    def is_address(self) -> bool:
        return isinstance(self.model._meta.get_field(self.field), SlugField)

    @property
    def has_lines(self) -> bool:
        return self is LOG or isinstance(self.model._meta.get_field(self.field), TextField)

    @property
    def longest(self) -> int:
        own = getattr(self.model._meta.get_field(self.field), "max_length", None)
        return own or (LONGEST_CATEGORY if self is CATEGORY else LONGEST_LOGGED)

    def rows(self, club: int) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.to_club: club}).order_by("pk")


CLUB_NAME = Kind(Club, "name", "pk", _("Name of the club"))
CLUB_ADDRESS = Kind(Club, "slug", "pk", _("Web address of the club"))
PAIR_NAME = Kind(Entry, "team_name", "event__club", _("Team name"), True, context="event__name")
SEASON_ADDRESS = Kind(Season, "slug", "club", _("Web address of a season"), unique_among=())
# A prize finds its category by name, so the two change together.
CATEGORY = Kind(Player, "categories", "club", _("Category"), unique_among=())
PRIZE_CATEGORY = Kind(Prize, "category", "event__club", _("Category"))
LOG = Kind(LogEntry, "summary", "club", _("In the log only"), True)

KINDS = (
    Kind(Event, "name", "club", _("Name of an event")),
    Kind(Event, "slug", "club", _("Web address of an event"), unique_among=()),
    Kind(Event, "venue", "club", _("Venue"), True, context="name"),
    Kind(Event, "description", "club", _("Description of an event"), True, context="name"),
    Kind(Stage, "name", "event__club", _("Name of a stage"), True, context="event__name"),
    PAIR_NAME,
    Kind(Team, "name", "club", _("Team name"), unique_among=()),
    Kind(Venue, "name", "club", _("Venue"), unique_among=()),
    Kind(Venue, "address", "club", _("Address of a venue"), True, context="name"),
    Kind(League, "name", "club", _("Name of a league")),
    Kind(League, "slug", "club", _("Web address of a league"), unique_among=()),
    Kind(LeagueSeason, "name", "league__club", _("Name of a season"), context="league__name"),
    Kind(Season, "name", "club", _("Name of a season")),
    SEASON_ADDRESS,
    Kind(Prize, "thing", "event__club", _("Prize"), context="event__name"),
    CATEGORY,
    PRIZE_CATEGORY,
    Kind(
        Penalty,
        "reason",
        "entry__event__club",
        _("Reason for a penalty"),
        context="entry__event__name",
    ),
    Kind(Scorecard, "reason", "event__club", _("Reason for a dispute"), context="event__name"),
    Kind(SignUp, "name", "event__club", _("Name in a sign-up"), context="event__name"),
    Kind(
        Player, "distinction", "club", _("What tells a member apart"), True, ("name_key",), "name"
    ),
    Kind(Deck, "name", "club", _("Name of a deck"), True),
    Kind(Deck, "back", "club", _("Back of a deck")),
    Kind(HouseRules, "name", "club", _("Name of house rules"), unique_among=("game",)),
    Kind(Import, "file_name", "club", _("Name of an imported file"), True),
    Kind(Source, "event_name", "club", _("Event name remembered for a sheet"), True),
    Kind(Source, "slug", "club", _("Web address remembered for a sheet")),
    Kind(OneTimeLink, "note", "club", _("Note on an invitation"), True),
    CLUB_NAME,
    CLUB_ADDRESS,
    Kind(Club, "description", "pk", _("Description of the club"), True),
)

# Every other field that can hold text, unless it has fixed choices, and why it is not searched.
NOT_SEARCHED = {
    "searched with the log's summary": "LogEntry.before LogEntry.after",
    "the member's own is replaced, and other members keep theirs": (
        "Player.name Player.name_key Player.search_key"
    ),
    "thrown away, since a sheet cannot be edited": (
        "Upload.file_name Upload.data ImportRun.posted ImportRun.outcome"
    ),
    "an account is not the club's, and the page says that it stays": (
        "User.username User.first_name User.last_name User.email User.password ApiToken.label"
    ),
    "worked out again from the texts that are searched": (
        "Snapshot.data Snapshot.finishes Snapshot.outcomes SeasonTable.figures RatingList.figures "
        "RatingList.checkpoint Career.figures Event.last_error Season.last_error "
        "GameHistory.last_error"
    ),
    "digests and keys": (
        "Club.digest_key FormerName.digest ApiToken.digest ApiToken.hint OneTimeLink.digest "
        "PersonalLink.digest SignUp.digest SignUp.origin ImportedMatch.digest Snapshot.basis "
        "RatingList.settled_digest LogEntry.request_key LogEntry.request_digest "
        "Event.published_release Season.published_release GameHistory.published_release "
        "Source.sheet Source.headings Source.sample_rows Source.skip_rows Source.keep_rows "
        "SourceName.digest ReplacedMatch.successor Club.emblem_digest"
    ),
    "numbers, ids and Kibitz's own words": (
        "Club.time_zone Club.currency Event.game Event.preset Event.options Event.points "
        "Event.fixture Stage.format Stage.format_options Stage.ranking Stage.lineup Season.games "
        "Season.rank_points Season.counted GameHistory.game GameHistory.counted "
        "GameHistory.counted_in_public HouseRules.game HouseRules.preset HouseRules.options "
        "Round.plan Round.warnings Scorecard.slot Scorecard.result Deal.facts LogEntry.action "
        "Source.settings Source.roles Club.colour"
    ),
    "a picture, which only the club's owner can judge": "Emblem.picture",
}

LOG_COLUMNS = ("summary", "before", "after")
_LOGGED_FIELDS = {kind.field for kind in KINDS}

Path = tuple[str | int, ...]


def logged_texts(value: Any, path: Path) -> Iterator[tuple[Path, str]]:
    """In a column of the log: what is filled into a message, and copies of searched fields."""
    if isinstance(value, dict):
        for key, each in value.items() if "ref" not in value else ():
            yield from logged_texts(each, (*path, key))
    elif isinstance(value, list):
        for index, each in enumerate(value):
            yield from logged_texts(each, (*path, index))
    elif value and isinstance(value, str):
        keys = ["", *(key for key in path if isinstance(key, str))]
        if keys[-1] in _LOGGED_FIELDS or keys[-2] == "params":
            yield path, value
