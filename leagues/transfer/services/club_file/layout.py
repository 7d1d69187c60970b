"""What a club file holds. Every model and field is either in here or left out by name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Field, Model

from leagues.clubs.services import CLUB_FIELDS, LOOK_FIELDS
from leagues.models import (
    ALL_TIME,
    Club,
    Deal,
    Decider,
    Deck,
    Division,
    Entry,
    EntryPlayer,
    Event,
    EventWeight,
    Fixture,
    FormerName,
    HouseRules,
    Import,
    ImportedMatch,
    League,
    LeagueSeason,
    Penalty,
    Player,
    Prize,
    ReplacedMatch,
    Round,
    Scorecard,
    Season,
    Seat,
    Signing,
    SignUp,
    SitOut,
    Source,
    SourceName,
    Stage,
    Substitute,
    Team,
    Venue,
)

FORMAT = "kibitz-club"
VERSION = 1
CLUB_DETAILS = (*CLUB_FIELDS, *LOOK_FIELDS, "digest_key")


Renumber = Callable[[type[Model], Any], int | None]


@dataclass(frozen=True)
class Section:
    """`to_club` is the lookup from the model to its club."""

    name: str
    model: type[Model]
    to_club: str
    field_names: str

    @property
    def fields(self) -> list["Field[Any, Any]"]:
        meta = self.model._meta
        by_name = {field.name: field for field in (*meta.fields, *meta.many_to_many)}
        return [by_name[name] for name in self.field_names.split()]

    @property
    def is_owned_by_club(self) -> bool:
        return self.to_club == "club"


# A record refers only to those above it.
SECTIONS = (
    Section(
        "players", Player, "club", "name distinction categories active hidden forgotten unconfirmed"
    ),
    Section("former_names", FormerName, "player__club", "player digest"),
    Section("house_rules", HouseRules, "club", "name game preset options"),
    Section("decks", Deck, "club", "pattern size back name active"),
    Section("venues", Venue, "club", "name address"),
    Section("teams", Team, "club", "name venue"),
    Section("signings", Signing, "team__club", "team player joined left"),
    Section("leagues", League, "club", "name slug"),
    Section("league_seasons", LeagueSeason, "league__club", "league number name"),
    Section(
        "events",
        Event,
        "club",
        "name slug date start_time venue description public game preset options points "
        "table_scoring round_minutes seed finished_at counts_past_target fixture "
        "self_report sign_up capacity sign_up_closes fee rebuy_fee casual",
    ),
    Section("divisions", Division, "event__club", "season event level"),
    Section(
        "entries",
        Entry,
        "event__club",
        "event team_name ticket lot checked_in paid resting withdrawn_in fixed_table extra_lives "
        "rebuy_round start_number team withdrawn_at rebuy_paid guest coming",
    ),
    Section("entry_players", EntryPlayer, "entry__event__club", "entry player"),
    Section("sign_ups", SignUp, "event__club", "event state name player entry at"),
    Section("prizes", Prize, "event__club", "event place category thing amount share"),
    Section(
        "stages",
        Stage,
        "event__club",
        "event number name format format_options ranking qualifiers lineup closed",
    ),
    Section("deciders", Decider, "stage__event__club", "stage entry place"),
    Section("penalties", Penalty, "stage__event__club", "stage entry points score reason given_at"),
    Section(
        "rounds",
        Round,
        "event__club",
        "event stage number date drawn_at seed by_hand plan warnings",
    ),
    Section("sit_outs", SitOut, "round__event__club", "round entry kind"),
    Section(
        "scorecards",
        Scorecard,
        "event__club",
        "event round table slot decisive version state result closed played_at deck part_of board "
        "handed_in_by disputed_by reason",
    ),
    Section("fixtures", Fixture, "scorecard__event__club", "scorecard date postponed venue"),
    Section("seats", Seat, "scorecard__event__club", "scorecard entry side position deck gone"),
    Section("substitutes", Substitute, "player__club", "seat replaces player"),
    Section("deals", Deal, "scorecard__event__club", "scorecard number facts"),
    Section(
        "seasons",
        Season,
        "club",
        "name slug public starts ends games chosen_only basis rank_points best least_events "
        "under_way quick_play",
    ),
    Section("event_weights", EventWeight, "season__club", "season event weight"),
    Section("imports", Import, "club", "at kind file_name new_players new_events new_entries"),
    Section("imported_matches", ImportedMatch, "source__club", "source scorecard digest"),
    Section("replaced_matches", ReplacedMatch, "record__club", "record scorecard round successor"),
    Section(
        "sources",
        Source,
        "club",
        "kind used_at imports event slug event_name settings sheet headings roles sample_rows "
        "skip_rows keep_rows",
    ),
    Section("source_names", SourceName, "source__club", "source digest player"),
)

_PUBLISHING = "version published_version published_release outdated_at failures last_error retry_at"
# Worked out again after the move, or of no meaning outside one installation.
FIELDS_LEFT_OUT: dict[type[Model], str] = {
    Club: "emblem_digest",
    Player: "name_key search_key",
    Team: "link_key",
    Event: f"{_PUBLISHING} published_as_over",
    Entry: "players",  # The section entry_players says the same.
    SignUp: "digest origin",
    Round: "clock_ends_at",
    Scorecard: "link_serial link_revoked",
    Season: f"{_PUBLISHING} counted",
    Import: "user",
}
MODELS_LEFT_OUT = {
    "it only tells cached pages of a change": "Revision",
    "worked out again": "Snapshot SeasonTable GameHistory RatingList Career",
    "accounts, and secrets that belong to one installation": "User Membership ApiToken OneTimeLink",
    "written among the club's details": "Emblem",
    "a personal link opens one installation only": "PersonalLink",
    "the log names accounts, and uploads are passing": "LogEntry Upload ImportRun Backstage",
}


def convert_older(content: dict[str, Any]) -> None:
    """What the migrations do to a database, where a default would not do."""
    for season in content.get("seasons", ()):
        season.setdefault("quick_play", season.get("slug") == ALL_TIME)
    fixtures = {each.get("scorecard"): each for each in content.get("fixtures", ())}
    for scorecard in content.get("scorecards", ()) if fixtures else ():
        own = fixtures.get(scorecard.get("id"), {})
        moved = own.keys() & {"handed_in_by", "disputed_by", "reason"}
        scorecard.update({name: own.pop(name) for name in moved})


def renumber_inside(model: type[Model], row: dict[str, Any], renumber: Renumber) -> None:
    """Some JSON fields hold ids too. `renumber` gives `None` for a row since deleted."""
    if model is Stage and "lineup" in row:
        row["lineup"] = [new for entry in row["lineup"] if (new := renumber(Entry, entry))]
    if model is Round:
        if row.get("plan") and "entries" in row["plan"]:
            entries = row["plan"]["entries"]
            # Each of those deleted keeps a number of its own, which no entry can have.
            row["plan"]["entries"] = [
                entry and (renumber(Entry, entry) or -place)
                for place, entry in enumerate(entries, 1)
            ]
        if "warnings" in row:
            row["warnings"] = _renumber_refs(row["warnings"], renumber)


def _renumber_refs(value: Any, renumber: Renumber) -> Any:
    match value:
        case {"ref": "entry" | "player" as kind, "key": key}:
            return {"ref": kind, "key": renumber(Entry if kind == "entry" else Player, key) or 0}
        case dict():
            return {name: _renumber_refs(each, renumber) for name, each in value.items()}
        case list():
            return [_renumber_refs(each, renumber) for each in value]
    return value
