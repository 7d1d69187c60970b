"""Every model, and the constants that go with them."""

from leagues.models.accounts import ApiToken, OneTimeLink, PersonalLink, User
from leagues.models.clubs import (
    LONGEST_NAME,
    Club,
    Deck,
    Emblem,
    FormerName,
    Membership,
    Player,
    Role,
)
from leagues.models.events import (
    Decider,
    Division,
    Entry,
    EntryPlayer,
    Event,
    Penalty,
    Snapshot,
    Stage,
)
from leagues.models.history import ALL_TIME, EventWeight, GameHistory, Season
from leagues.models.house_rules import HouseRules
from leagues.models.imports import Import, ImportedMatch, SheetKind, Upload
from leagues.models.log import LogEntry
from leagues.models.prizes import Prize
from leagues.models.revisions import Revision
from leagues.models.rounds import Round, SitOut
from leagues.models.scorecards import UNFINISHED, Deal, Fixture, Scorecard, Seat, Substitute
from leagues.models.sign_up import SignUp
from leagues.models.sources import ReplacedMatch, Source, SourceName
from leagues.models.teams import League, LeagueSeason, Signing, Team, Venue

__all__ = [name for name in dir() if name[0].isupper()] + ["history", "house_rules", "imports"]
