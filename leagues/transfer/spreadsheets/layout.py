"""What each column of a score sheet is for, judged by its heading and its content."""

from collections.abc import Iterable
from itertools import combinations, groupby, pairwise

from leagues.core.names import name_key
from leagues.transfer.spreadsheets import headings, numbers
from leagues.transfer.spreadsheets.choices import Choices, Role
from leagues.transfer.spreadsheets.headings import Topic
from leagues.transfer.spreadsheets.table import Column, Kind, Table, kind_of

Roles = dict[Column, Role]

SAMPLE = 500
PLAINEST_SCORES = ("score", "goals", "tore", "augen", "points", "punkte", "pont")
NAME_TOPICS = (Topic.NAME, Topic.TEAM, Topic.WINNER, Topic.OPPONENT, Topic.PARTNER)
CHOSEN_TOPICS = {
    Role.DATE: Topic.DATE,
    Role.MATCH: Topic.MATCH,
    Role.NAME: Topic.NAME,
    Role.SCORE: Topic.SCORE,
    Role.PARTNER: Topic.PARTNER,
    Role.OPPONENT: Topic.OPPONENT,
}


def find_roles(table: Table, choices: Choices) -> Roles:
    """A role for every column. Whether they add up to matches shows when they are read."""
    chosen = table.chosen_roles(choices)
    for column, role in chosen.items():
        column.topic = CHOSEN_TOPICS.get(role, column.topic)
    columns = [c for c in table.columns if c.values or (c.topic is Topic.SCORE and c.heading)]
    columns = [column for column in columns if chosen.get(column) is not Role.IGNORE]
    dated = [c for c in columns if c.topic is Topic.DATE and c.kind is not Kind.FLAG]
    dated = sorted(dated, key=lambda column: chosen.get(column) is not Role.DATE)[:1]
    dated = dated or [c for c in columns if c.kind is Kind.DATE][:1]
    columns = [column for column in columns if column not in dated]
    wide = Role.PLAYER_SCORES in chosen.values()
    names = [] if wide else _name_columns(columns)
    others = [column for column in columns if column not in names]
    found = _with_names(names, others, bool(dated)) if names else _column_per_player(others)
    return dict.fromkeys(table.columns, Role.IGNORE) | _all(dated, Role.DATE) | found | chosen


def _all(columns: Iterable[Column], role: Role) -> Roles:
    return dict.fromkeys(columns, role)


def _name_columns(columns: list[Column]) -> list[Column]:
    """Empty for a sheet whose names are its headings."""
    numeric = [column for column in columns if column.kind is Kind.NUMBER]
    players = {name_key(headings.without_score_word(column.heading)) for column in numeric}
    # Beside a column per player, a column of those same names says who dealt or won.
    if any(_mostly_among(c, players) for c in columns if c.kind is Kind.TEXT):
        return []
    found = _headed_as_names(columns) or _headed_like_scores(columns) or _holding_names(columns)
    return sorted(found, key=lambda column: column.index)


def _headed_as_names(columns: list[Column]) -> list[Column]:
    has_scores = any(column.topic is Topic.SCORE for column in columns)
    headed = [c for c in columns if c.topic in NAME_TOPICS and c.kind in (Kind.TEXT, Kind.EMPTY)]
    if has_scores and not any(column.topic in (Topic.NAME, Topic.TEAM) for column in headed):
        headed += [c for c in columns if c.topic in NAME_TOPICS and c.kind is Kind.NUMBER]
    if len(headed) == 1 and not has_scores and not headings.is_all_known(headed[0].heading):
        # Such as “First player”.
        return []
    return headed if any(column.topic is not Topic.WINNER for column in headed) else []


def _headed_like_scores(columns: list[Column]) -> list[Column]:
    """East beside East score, or Seat1 beside Score1."""
    scores = [column for column in columns if column.topic is Topic.SCORE]
    found = []
    for tie in (headings.qualifier(column.heading) for column in scores):
        by_number = bool(tie) and all(word.isdigit() for word in tie)
        fitting = [
            column
            for column in columns
            if column not in scores
            and (column.kind is Kind.TEXT or (by_number and column.topic is Topic.UNKNOWN))
            and tie
            and tie <= headings.qualifier(column.heading)
        ]
        if len(fitting) != 1:
            return []
        found += fitting
    return found if len(set(found)) == len(scores) > 1 else []


def _holding_names(columns: list[Column]) -> list[Column]:
    unknown = [column for column in columns if column.topic is Topic.UNKNOWN]
    texts = [column for column in unknown if column.kind is Kind.TEXT and column.is_dense]
    if rivals := {c for pair in combinations(texts[:12], 2) if _are_rivals(*pair) for c in pair}:
        return list(rivals)
    numeric = [column for column in unknown if column.kind is Kind.NUMBER]
    scores = [column for column in columns if column.topic is Topic.SCORE]
    if len(texts) == len(numeric + scores) == 2 and all(map(_names_nobody, numeric + scores)):
        return texts
    scores += [column for column in numeric if not _groups_rows(column)]
    if len(scores) == 1 or (scores and all(map(_heads_a_match, scores))):
        return sorted(texts, key=lambda column: -len(column.values))[:1]
    return []


def _names_nobody(column: Column) -> bool:
    return not headings.without_score_word(column.heading) or _heads_a_match(column)


def _mostly_among(column: Column, keys: set[str]) -> bool:
    among = sum(count for value, count in column.values.items() if name_key(value) in keys)
    return among * 2 > column.values.total()


def _are_rivals(one: Column, other: Column) -> bool:
    """The same people turn up in both columns, but hardly ever in one row."""
    rows = one.rows[:SAMPLE]
    same = sum(row[one.index] == row[other.index] for row in rows)
    return bool(one.values.keys() & other.values.keys()) and same * 10 <= len(rows)


def _groups_rows(column: Column) -> bool:
    """True for 1, 1, 1, 2, 2, 2: the number of the match in a row per player."""
    cells = [row[column.index] for row in column.rows[:SAMPLE]]
    runs = [(cell, len(list(run))) for cell, run in groupby(cells)]
    labels = [cell for cell, _ in runs]
    in_order = _counts(labels) or (len(set(labels)) == len(labels) and "0" not in labels)
    return (
        in_order and (len(runs) > 1 or labels == ["1"]) and all(n > 1 for _, n in runs[:-1] or runs)
    )


def _counts(cells: list[str]) -> bool:
    """True for 1, 2, 3, which may start again at 1."""
    if not all(cell.rstrip(".").isdecimal() and len(cell) < 10 for cell in cells):
        return False
    steps = list(pairwise(int(cell.rstrip(".")) for cell in cells))
    rising = sum(after == before + 1 for before, after in steps)
    return rising * 3 >= len(steps) * 2 and all(b in (a + 1, 1) for a, b in steps)


def _heads_a_match(column: Column) -> bool:
    """True for headings such as 3, R3, Round 3 and 31.1.2024."""
    words = headings.words(column.heading)
    if kind_of(column.heading) is Kind.DATE:
        return True
    numbered = any(word.isdigit() for word in words)
    return numbered and column.topic is not Topic.OTHER and headings.is_all_known(column.heading)


def _match_columns(columns: list[Column]) -> list[Column]:
    return [c for c in columns if c.topic is Topic.MATCH and not _heads_a_match(c)]


def _with_names(names: list[Column], others: list[Column], dated: bool) -> Roles:
    scores = [c for c in others if c.topic is Topic.SCORE and c.kind is not Kind.RESULT]
    scores = [column for column in scores if column.kinds[Kind.NUMBER] or not column.values]
    people = [column for column in names if column.topic is Topic.NAME]
    rivals = [c for c in names if c.topic not in (Topic.WINNER, Topic.PARTNER)]
    split_name = len(people) == 2 and any(is_name_part(column) for column in people)
    unknown = [c for c in others if c.kind is Kind.NUMBER and c.topic is Topic.UNKNOWN]
    two_scores = len(scores or unknown) > 1 or any(c.kind is Kind.RESULT for c in others)
    lone = len(people) == 1 and not two_scores
    winner_and_loser = len(names) == 2 and any(c.topic is Topic.WINNER for c in names)
    has_partner = any(column.topic is Topic.PARTNER for column in names)
    if winner_and_loser and set(headings.words(rivals[0].heading) if rivals else ()) & (
        headings.LOSERS
    ):
        return _row_per_match(names, names, scores, others)
    if len(rivals) < 2 or lone or split_name or (len(people) == 1 and has_partner):
        return _row_per_player(people or rivals[:1], names, others, dated)
    if len(people) == 1 and not any(
        column.topic is Topic.OPPONENT or _are_rivals(people[0], column) for column in rivals
    ):
        return _row_per_player(people, names, others, dated)
    seated = [column for column in names if column.topic is not Topic.WINNER]
    return _row_per_match(seated, names, scores, others)


def is_name_part(column: Column) -> bool:
    return "".join(headings.words(column.heading)) in headings.FIRST_NAMES | headings.SURNAMES


def _row_per_match(
    seated: list[Column], names: list[Column], scores: list[Column], others: list[Column]
) -> Roles:
    roles = _all(_match_columns(others), Role.MATCH) | _all(seated, Role.NAME)
    unknown = [c for c in others if c.kind is Kind.NUMBER and c.topic is Topic.UNKNOWN]
    if len(unknown) > len(seated):
        unknown = [column for column in unknown if not _numbers_rows(column)]
    totals = [column for column in others if column.topic is Topic.TOTAL]
    results = [c for c in others if c.kind is Kind.RESULT and c.topic is not Topic.OTHER]
    if len(scores) == 1:
        # “Score” is often one heading over two columns.
        scores = scores + [c for c in unknown if c.index == scores[0].index + 1]
    if results and sum(bool(column.values) for column in scores) < 2:
        return roles | {min(results, key=lambda c: c.topic is not Topic.SCORE): Role.RESULT}
    if len(scores) > len(seated):
        # Beside Score 1 and Score 2 there may be league points, or a score for each hand.
        sets = [totals] + [
            [c for c in scores if word in headings.words(c.heading)] for word in PLAINEST_SCORES
        ]
        scores = next((each for each in sets if len(each) == len(seated)), scores)
    wins = [
        c
        for c in others
        if c.kind is Kind.NUMBER and headings.WINS & set(headings.words(c.heading))
    ]
    if scores := scores or totals or unknown or wins:
        return roles | _all(scores, Role.SCORE)
    return roles | _all((c for c in names if c.topic is Topic.WINNER), Role.WINNER)


def _row_per_player(
    people: list[Column], names: list[Column], others: list[Column], dated: bool
) -> Roles:
    numeric = [c for c in others if c.kind is Kind.NUMBER or c.topic is Topic.SCORE]
    keys = _match_columns(others)
    keys = [column for column in keys if not _is_unique(column)]
    unknown = [c for c in numeric if c.topic is Topic.UNKNOWN and not _heads_a_match(c)]
    keys = keys or [column for column in unknown if len(numeric) > 1 and _groups_rows(column)][:1]
    roles = _all(people, Role.NAME)
    per_match = [column for column in numeric if _heads_a_match(column)]
    if per_match and not keys and not dated:
        return roles | _all(per_match, Role.MATCH_SCORES)
    plain = [c for c in numeric if c.topic is Topic.SCORE and c not in per_match]
    totals = [column for column in numeric if column.topic is Topic.TOTAL]
    plain.sort(
        key=lambda c: (
            not c.values,
            len(headings.words(c.heading)),
            "score" not in c.heading.lower(),
        )
    )
    scores = plain[:1] or totals[:1] or [column for column in unknown if column not in keys]
    roles |= _all(keys, Role.MATCH) | _all(scores, Role.SCORE)
    for column in names:
        if column.topic is Topic.PARTNER:
            roles[column] = Role.PARTNER
        elif column.topic is Topic.OPPONENT:
            roles[column] = Role.OPPONENT
    teams = [c for c in names + numeric if c.topic is Topic.TEAM and c not in people]
    return roles | _all((c for c in teams[:1] if _shares_scores(c, keys, scores)), Role.SIDE)


def _is_unique(column: Column) -> bool:
    """A row number or a member's number, which groups nothing."""
    return len(column.values) == len(column.rows) > 1


def _shares_scores(team: Column, keys: list[Column], scores: list[Column]) -> bool:
    """True when team-mates in a match have one score, so that the column is no mere club name."""
    rows = team.rows[:SAMPLE]
    sides = {tuple(row[c.index] for c in (team, *keys)) for row in rows}
    scored = {tuple(row[c.index] for c in (team, *keys, *scores)) for row in rows}
    return len(sides) == len(scored) <= len(rows) * 0.75


def _column_per_player(columns: list[Column]) -> Roles:
    players = [column for column in columns if _could_be_player(column)]
    keys = [c for c in _match_columns(columns) if c not in players]
    numbered = any(column.kind is Kind.NUMBER for column in keys)
    if len(players) > 2 and _numbers_rows(first := players[0]):
        too_regular_for_scores = len(first.rows) > 4 and not numbered
        if too_regular_for_scores or not first.heading:
            keys.append(players.pop(0))
    if len(players) > 2 and _adds_up(players[-1], players[:-1]):
        players.pop()
    return _all(keys, Role.MATCH) | _all(players, Role.PLAYER_SCORES)


def _could_be_player(column: Column) -> bool:
    if not column.heading:
        return column.kind is Kind.NUMBER and column.is_dense
    if column.kind is not Kind.NUMBER:
        # Scores with marks or formulas among them must be reported, not set aside.
        marked = sum(
            n for cell, n in column.values.items() if cell.lstrip("-+")[:1] in "=0123456789"
        )
        if column.kind is not Kind.TEXT or marked * 2 <= column.values.total():
            return False
    match column.topic:
        case Topic.UNKNOWN:
            return True
        case Topic.SCORE:
            return bool(headings.without_score_word(column.heading))
        case Topic.NAME | Topic.TEAM:
            return headings.words(column.heading) not in (("players",), ("jatekosok",))
        case Topic.MATCH | Topic.OTHER:
            if column.topic is Topic.MATCH and any(
                cell.startswith("-") for cell in column.values if kind_of(cell) is Kind.NUMBER
            ):
                return True
            return _is_full_name(column.heading) and not _numbers_rows(column)
    return False


def _is_full_name(heading: str) -> bool:
    """Doris Day is a player; “Anna bid” and “Bid Anna” are not."""
    parts = heading.split()
    return (
        len(parts) > 1
        and all(part.istitle() for part in parts)
        and not headings.is_all_known(heading)
        and headings.topic(parts[0]) is Topic.UNKNOWN
        and headings.words(parts[-1])[:1] not in (("bid",), ("tricks",), ("rank",), ("stiche",))
    )


def _numbers_rows(column: Column) -> bool:
    cells = [cell for row in column.rows[:SAMPLE] if (cell := row[column.index])]
    return column.is_dense and len(cells) > 1 and _counts(cells)


def _adds_up(total: Column, parts: list[Column]) -> bool:
    rows = total.rows[:50]
    return (len(rows) > 3 or not total.heading) and all(
        numbers.read_number(row[total.index])
        == sum(numbers.read_number(row[part.index]) or 0 for part in parts)
        for row in rows
    )
