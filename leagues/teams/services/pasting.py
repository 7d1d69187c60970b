"""Reading a pasted list of teams: on each line a team, its venue and its players."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from games.errors import Refusal
from games.messages import Message, say
from leagues.core.names import clean_name, name_key
from leagues.models import LONGEST_NAME

MOST_TEAMS = 300
MOST_PLAYERS = 3000
HEADINGS = {
    word: role
    for role, words in {
        "division": "division|league|klasse|liga|gruppe|osztály|csoport",
        "team": "team|teams|team name|mannschaft|mannschaften|csapat|csapatok|csapatnév",
        "venue": "venue|home venue|pub|spielort|ort|lokal|gasthaus|helyszín",
        "player": "player|players|squad|captain|spieler|kader|kapitän|"
        "játékos|játékosok|keret|kapitány",
        "name": "name|név",
    }.items()
    for word in words.split("|")
}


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


@dataclass(frozen=True)
class _Line:
    """`cells` are the team, its venue and its players. A line `is_a_team` by its semicolon."""

    number: int
    cells: list[str]
    division: str = ""
    is_a_team: bool = False


def read_teams(text: str) -> list[PastedDivision]:
    """A line that ends in a colon begins a division. A team may take several lines."""
    lines = list(_in_usual_order(_lines(text)))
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
    for each in teams.values():
        is_one_cell = len(each.players) == 1
        each.players = split_names(each.players[0].split(",") if is_one_cell else each.players)
    _check_squads(list(teams.values()))
    for each_division in divisions.values():
        if each_division.name and not each_division.teams:
            empty = each_division.name
            raise _refusal(say("empty_division", "No team follows “%(name)s:”.", name=empty))
    return [each for each in divisions.values() if each.teams]


def split_names(cells: list[str]) -> list[str]:
    """Each name once. "Ann Ott, Ben Roy" are two people, and "Ott, Ann" is one."""
    names: list[str] = []
    for cell in cells:
        parts = [clean_name(part) for part in cell.split(",") if clean_name(part)]
        is_one = len(parts) == 2 and not all(" " in part for part in parts)
        names += [clean_name(cell)] if is_one else parts
    for name in names:
        if "@" in name or not any(map(str.isalpha, name)):
            message = say(
                "not_a_name",
                "“%(text)s” is not a player’s name. Leave out phone numbers and addresses.",
                text=name[:LONGEST_NAME],
            )
            raise _refusal(message)
    return list({name_key(name): name for name in names}.values())


def _lines(text: str) -> Iterator[_Line]:
    """A spreadsheet pastes tabs. People type semicolons, or else commas."""
    sign = "\t" if re.search(r"\t *\S", text) else ";" if ";" in text else ","
    source = io.StringIO(text.removeprefix("\ufeff"), newline=None)
    reader = csv.reader(source, delimiter=sign, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            cells = [clean_name(cell.strip().replace("\n", ", ")) for cell in row]
            if any(cells):
                is_a_team = cells[0].endswith(";") or (sign == ";" and len(cells) > 1)
                yield _Line(reader.line_num, [cells[0].rstrip(";"), *cells[1:]], "", is_a_team)
    except csv.Error as error:
        message = say(
            "pasted_quotes",
            "Line %(line)s cannot be read. Check its quotation marks.",
            line=reader.line_num,
        )
        raise _refusal(message) from error


def _in_usual_order(lines: Iterator[_Line]) -> Iterator[_Line]:
    """Under a row of headings, columns may come in any order, and unknown ones are left out."""
    headings: list[str] = []
    roles: list[str] = []
    for line in lines:
        if found := _roles(line.cells):
            headings, roles = line.cells, found
        elif roles and any(line.cells[1:]):
            by_role: dict[str, list[str]] = {
                role: [] for role in ("division", "team", "venue", "player")
            }
            for column, cell in enumerate(line.cells):
                by_role.get(roles[min(column, len(roles) - 1)], []).append(cell)
            division, team, venue = (
                next(iter(by_role[r]), "") for r in ("division", "team", "venue")
            )
            if division.isdecimal():
                division = f"{headings[roles.index('division')]} {division}"
            yield _Line(line.number, [team, venue, *by_role["player"]], division, is_a_team=True)
        else:
            yield line


def _roles(cells: list[str]) -> list[str]:
    """Empty unless these are headings. A column without one goes with the one before."""
    roles = [HEADINGS.get(name_key(cell), "") for cell in cells]
    if "team" not in roles and "name" in roles:
        roles[roles.index("name")] = "team"
    if "team" not in roles or not any(cells[1:]) or (roles[0] == "" and sum(map(bool, roles)) < 2):
        return []
    for column, cell in enumerate(cells):
        numbered = HEADINGS.get(name_key(cell).strip(" .0123456789"))
        if roles[column] == "name" or numbered == "player":
            roles[column] = "player"
        elif column and not cell:
            roles[column] = roles[column - 1]
    return roles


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
    return Refusal(message, "teams")
