from leagues.models import history, house_rules, imports
from leagues.models.accounts import ApiToken, User
from leagues.models.clubs import Club, Deck, Membership, Player, Role
from leagues.models.events import Decider, Entry, EntryPlayer, Event, Penalty, Snapshot, Stage
from leagues.models.log import LogEntry
from leagues.models.rounds import Round, SitOut
from leagues.models.scorecards import Deal, Scorecard, Seat, Substitute

__all__ = [
    "ApiToken",
    "Club",
    "Deal",
    "Decider",
    "Deck",
    "Entry",
    "EntryPlayer",
    "Event",
    "LogEntry",
    "Membership",
    "Penalty",
    "Player",
    "Role",
    "Round",
    "Scorecard",
    "Seat",
    "SitOut",
    "Snapshot",
    "Stage",
    "Substitute",
    "User",
    "history",
    "house_rules",
    "imports",
]
