"""Reading a pasted list of teams: on each line a team, its venue and its players."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from games.errors import Refusal
from games.messages import Message, say
from leagues.core.names import clean_name, name_key
from leagues.models import LONGEST_NAME
from leagues.teams.services.pasted_lines import FIELD, Line, read_lines

MOST_TEAMS = 300
MOST_PLAYERS = 3000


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
    lines = list(read_lines(text))
    has_details = any(any(line.cells[1:]) for line in lines)
    divisions, teams = {"": PastedDivision("")}, dict[str, PastedTeam]()
    division, team = divisions[""], None
    for line in lines:
        number, (first, *rest) = line.number, line.cells
        is_heading = first.endswith(":") and not any(rest)
        if named := _fitting(first.rstrip(": ") if is_heading else line.division, number):
            division = divisions.setdefault(name_key(named), PastedDivision(named))
        if is_heading:
            team = None
        elif has_details and not (any(rest) or line.is_a_team):
            raise _refusal(_team_or_division(number, first))
        else:
            team = _team_on_line(number, first, team, division, teams)
            _add_details(number, team, rest)
    # Without headings, the one cell after a venue is a list.
    lists = {line.cells[2] for line in lines if _has_one_open_cell(line)}
    for each in teams.values():
        each.players = _squad(each.players, lists)
    _check_squads(list(teams.values()))
    for each_division in divisions.values():
        if each_division.name and not each_division.teams:
            empty = each_division.name
            raise _refusal(say("empty_division", "No team follows “%(name)s:”.", name=empty))
    return _by_level([each for each in divisions.values() if each.teams], lines)


def _by_level(divisions: list[PastedDivision], lines: list[Line]) -> list[PastedDivision]:
    """By their numbers, if that is all that sets their names apart. Otherwise as listed."""
    if len({re.sub(r"[0-9]+", "0", name_key(each.name), count=1) for each in divisions}) == 1:
        return sorted(divisions, key=lambda each: int(re.findall(r"[0-9]+|$", each.name)[0] or 0))
    runs = [key for key, _ in groupby(name_key(line.division) for line in lines if line.division)]
    if len(runs) > len(set(runs)):
        message = say(
            "divisions_mixed",
            "Which division is the highest? Sort the list so that it comes first.",
        )
        raise _refusal(message)
    return divisions


def _has_one_open_cell(line: Line) -> bool:
    return not line.has_headings and any(line.cells[2:3]) and not any(line.cells[3:])


def _squad(cells: list[str], lists: set[str]) -> list[str]:
    for cell in cells if len(cells) > 1 else ():
        if cell in lists and _has_surname_first(cell):
            raise _one_or_two(cell)
    return split_names(
        [n for cell in cells for n in (cell.split(",") if cell in lists else [cell])]
    )


def _parts(cell: str) -> list[str]:
    return [clean_name(part) for part in cell.split(",") if clean_name(part)]


def _has_surname_first(cell: str) -> bool:
    return len(parts := _parts(cell)) == 2 and not all(" " in part for part in parts)


def _one_or_two(cell: str) -> Refusal:
    message = say(
        "one_or_two_players",
        "Is “%(text)s” one player or two? Write one without the comma, or two apart.",
        text=cell[:LONGEST_NAME],
    )
    return _refusal(message)


def split_names(cells: list[str]) -> list[str]:
    """Each name once. "Ann Ott, Ben Roy" are two people, and "Ott, Ann" is one."""
    names: list[str] = []
    has_surnames_first = any(map(_has_surname_first, cells))
    for cell in cells:
        if _has_surname_first(cell):
            names.append(clean_name(cell))
        elif has_surnames_first and len(_parts(cell)) == 2:
            raise _one_or_two(cell)
        else:
            names += _parts(cell)
    for name in names:
        if "@" in name or not any(map(str.isalpha, name)):
            message = say(
                "not_a_name",
                "“%(text)s” is not a player’s name. Leave out phone numbers and addresses.",
                text=name[:LONGEST_NAME],
            )
            raise _refusal(message)
    return list({name_key(name): name for name in names}.values())


def _team_or_division(number: int, name: str) -> Message:
    return say(
        "team_or_division",
        "Line %(line)s: is “%(name)s” a division or a team? End a division’s name with a colon, "
        "and a team’s with a single semicolon.",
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
    if ": " in name:
        message = say(
            "colon_in_team",
            "Line %(line)s: write the team, its venue and its players with semicolons between "
            "them. A colon only ends a division’s name.",
            line=number,
        )
        raise _refusal(message)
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
    return Refusal(message, FIELD)
