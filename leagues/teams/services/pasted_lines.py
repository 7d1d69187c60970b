"""The lines of a pasted list of teams, with their cells as team, venue and players."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from games.errors import Refusal
from games.messages import say
from leagues.core.names import clean_name, name_key
from leagues.models import LONGEST_NAME

FIELD = "teams"
HEADINGS = {
    word: role
    for role, words in {
        "division": "division|league|klasse|liga|gruppe|osztály|csoport",
        "team": "team|teams|mannschaft|mannschaften|csapat|csapatok|csapatnév",
        "venue": "venue|home venue|pub|spielort|ort|lokal|gasthaus|helyszín",
        "player": "player|captain|vice captain|reserve|spieler|kapitän|ersatz|"
        "játékos|kapitány|tartalék",
        "squad": "players|squad|reserves|kader|játékosok|keret",
        "name": "name|név",
        "first name": "first name|forename|vorname",
        "surname": "surname|last name|nachname|familienname",
        "ignored": "ignore|no|nr|#|phone|telephone|tel|mobile|email|e-mail|address|notes|"
        "ignorieren|telefon|handy|adresse|bemerkung|kihagyás|ssz|cím|megjegyzés",
    }.items()
    for word in words.split("|")
}
SINGLE = ("division", "team", "venue", "first name", "surname")


@dataclass(frozen=True)
class Line:
    """`cells` are the team, its venue and its players. A line `is_a_team` by its semicolon.

    It `has_headings` if those have settled which cells hold lists of players.
    """

    number: int
    cells: list[str]
    division: str = ""
    is_a_team: bool = False
    has_headings: bool = False


def read_lines(text: str) -> Iterator[Line]:
    """Under a row of headings, columns may come in any order."""
    headings: list[str] = []
    roles: list[str] = []
    for line in _split(text):
        if found := _roles(line.cells):
            headings, roles = line.cells, found
        elif roles and (any(line.cells[1:]) or roles[0] in ("player", "squad")):
            yield _in_usual_order(line, headings, roles)
        else:
            yield line


def _divider(text: str) -> str:
    """A spreadsheet pastes tabs. People type semicolons, or else commas."""
    if re.search(r"\t *\S", text):
        return "\t"
    # A semicolon at the end of a line only marks a team.
    has_commas = any("," in line and ";" not in line for line in text.splitlines())
    return "," if has_commas and not re.search(r"; *[^\s;]", text) else ";"


def _split(text: str) -> Iterator[Line]:
    sign = _divider(text)
    source = io.StringIO(text.removeprefix("\ufeff"), newline=None)
    reader = csv.reader(source, delimiter=sign, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            cells = [clean_name(cell.strip().replace("\n", ", ")) for cell in row]
            if any(cells):
                # A spreadsheet pads any short row, a division's too, with more semicolons.
                is_a_team = cells[0].endswith(";") or (sign == ";" and len(cells) == 2)
                yield Line(reader.line_num, [cells[0].rstrip(";"), *cells[1:]], "", is_a_team)
    except csv.Error as error:
        message = say(
            "pasted_quotes",
            "Line %(line)s cannot be read. Check its quotation marks.",
            line=reader.line_num,
        )
        raise Refusal(message, FIELD) from error


def _roles(cells: list[str]) -> list[str]:
    """Empty unless these are headings. A column without one goes with the one before."""
    roles = [HEADINGS.get(name_key(cell).removesuffix(" name"), "") for cell in cells]
    if "team" not in roles and "name" in roles:
        roles[roles.index("name")] = "team"
    if "team" not in roles or not any(cells[1:]) or (roles[0] == "" and sum(map(bool, roles)) < 2):
        return []
    for column, cell in enumerate(cells):
        if not cell:
            roles[column] = roles[column - 1] if column else "ignored"
        elif not roles[column]:
            roles[column] = HEADINGS.get(name_key(cell).strip(" .:0123456789"), "")
    name = "surname" if "first name" in roles else "player"
    return [name if role == "name" else role for role in roles]


def _in_usual_order(line: Line, headings: list[str], roles: list[str]) -> Line:
    found = defaultdict[str, list[str]](list)
    for column, cell in ((column, cell) for column, cell in enumerate(line.cells) if cell):
        role = roles[min(column, len(roles) - 1)]
        is_extra = column >= len(roles) and role not in ("player", "squad")
        if is_extra or not role or (role in SINGLE and found[role]):
            message = say(
                "unknown_column",
                "Line %(line)s: what is “%(text)s”? Head its column Division, Team, Venue or "
                "Player, or else Ignore.",
                line=line.number,
                text=cell[:LONGEST_NAME],
            )
            raise Refusal(message, FIELD)
        found[role].append(cell)
        found["people"] += {"player": [cell], "squad": cell.split(",")}.get(role, [])
    division, team, venue, *name = ("".join(found[role]) for role in SINGLE)
    if division.isdecimal():
        division = f"{headings[roles.index('division')]} {division}"
    players = map(clean_name, [" ".join(name), *found["people"]])
    cells = [team, venue, *filter(None, players)]
    return Line(line.number, cells, division, is_a_team=True, has_headings=True)
