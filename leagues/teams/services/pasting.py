"""Reading a pasted list of teams: on each line a team, its venue and its players."""

import csv
from dataclasses import dataclass, field

from games.errors import Refusal
from games.messages import Message, say
from leagues.core.names import clean_name, name_key
from leagues.models import LONGEST_NAME

MOST_TEAMS = 300
MOST_PLAYERS = 3000
# The first cell of a spreadsheet's row of headings.
HEADINGS = {"team", "teams", "team name", "mannschaft", "mannschaften", "csapat", "csapatok"}


@dataclass
class PastedTeam:
    name: str
    venue: str = ""
    players: list[str] = field(default_factory=list)


@dataclass
class PastedDivision:
    """Teams above the first heading are in a division without a name."""

    name: str
    teams: list[PastedTeam] = field(default_factory=list)


def read_teams(text: str) -> list[PastedDivision]:
    """A line that ends in a colon begins a division. A team may take several lines."""
    typed = text.splitlines()
    lines = [(n, _cells(line)) for n, line in enumerate(typed, 1)]
    lines = [(number, cells) for number, cells in lines if any(cells)]
    has_details = any(any(cells[1:]) for _, cells in lines)
    divisions, teams = [PastedDivision("")], dict[str, PastedTeam]()
    team = None
    for number, (first, *rest) in lines:
        if first.endswith(":") and not any(rest):
            divisions.append(PastedDivision(_fitting(first.rstrip(": "), number)))
            team = None
        elif name_key(first) in HEADINGS and any(rest):
            continue
        elif has_details and not any(rest) and ";" not in typed[number - 1]:
            raise _refusal(_team_or_division(number, first))
        else:
            team = _team_on_line(number, first, team, divisions[-1], teams)
            _add_details(number, team, rest)
    for each in teams.values():
        _split_squad(each)
    _check_squads(list(teams.values()))
    for division in divisions[1:]:
        if not division.teams:
            empty = division.name
            raise _refusal(say("empty_division", "No team follows “%(name)s:”.", name=empty))
    return [division for division in divisions if division.teams]


def _cells(line: str) -> list[str]:
    """A spreadsheet pastes tabs. People type semicolons, or else commas."""
    delimiter = next((sign for sign in "\t;" if sign in line.rstrip()), ",")
    try:
        (cells,) = csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != "\t")
    except csv.Error:
        cells = line.split(delimiter)
    return [clean_name(cell) for cell in cells]


def _team_or_division(number: int, name: str) -> Message:
    return say(
        "team_or_division",
        "Line %(line)s: is “%(name)s” a division or a team? End a division’s name with a colon, "
        "and a team’s with a semicolon.",
        line=number,
        name=name[:LONGEST_NAME],
    )


def _team_on_line(
    number: int,
    name: str,
    above: PastedTeam | None,
    division: PastedDivision,
    teams: dict[str, PastedTeam],
) -> PastedTeam:
    """A line without a team's name goes on with the team above, as merged cells do."""
    if not name and above:
        return above
    if not name:
        raise _refusal(say("team_unnamed", "Line %(line)s names no team.", line=number))
    if name_key(name) not in teams:
        if len(teams) == MOST_TEAMS:
            most = MOST_TEAMS
            raise _refusal(say("too_many_teams", "Paste at most %(most)s teams.", most=most))
        teams[name_key(name)] = PastedTeam(_fitting(name, number))
        division.teams.append(teams[name_key(name)])
    elif teams[name_key(name)] not in division.teams:
        message = say(
            "team_in_two_divisions",
            "Line %(line)s: “%(name)s” is in an earlier division already.",
            line=number,
            name=name,
        )
        raise _refusal(message)
    return teams[name_key(name)]


def _add_details(number: int, team: PastedTeam, cells: list[str]) -> None:
    venue, *players = cells or [""]
    if venue and team.venue and name_key(venue) != name_key(team.venue):
        message = say(
            "two_venues",
            "Line %(line)s gives “%(team)s” a second venue, “%(venue)s”. "
            "Each line has the team first, then its venue, then its players.",
            line=number,
            team=team.name,
            venue=venue[:LONGEST_NAME],
        )
        raise _refusal(message)
    team.venue = team.venue or _fitting(venue, number)
    team.players += filter(None, players)


def _split_squad(team: PastedTeam) -> None:
    """A whole squad in one cell has commas between its names. Otherwise a name may hold one."""
    names = team.players[0].split(",") if len(team.players) == 1 else team.players
    team.players = list({name_key(n): clean_name(n) for n in names if clean_name(n)}.values())


def _check_squads(teams: list[PastedTeam]) -> None:
    if sum(len(team.players) for team in teams) > MOST_PLAYERS:
        most = MOST_PLAYERS
        raise _refusal(say("too_many_pasted", "Paste at most %(most)s players.", most=most))
    squads: dict[str, PastedTeam] = {}
    for team in teams:
        for name in team.players:
            if (other := squads.setdefault(name_key(name), team)) is not team:
                message = say(
                    "pasted_in_two_squads",
                    "%(name)s is listed for both %(one)s and %(other)s. "
                    "If they are two people, write their names differently.",
                    name=name,
                    one=other.name,
                    other=team.name,
                )
                raise _refusal(message)


def _fitting(name: str, number: int) -> str:
    if len(name) > LONGEST_NAME:
        message = say(
            "pasted_name_too_long",
            "Line %(line)s: a name has at most %(most)s letters.",
            line=number,
            most=LONGEST_NAME,
        )
        raise _refusal(message)
    return name


def _refusal(message: Message) -> Refusal:
    return Refusal(message, "teams")
