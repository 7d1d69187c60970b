"""Choosing between the readings of a table: the one that is clearly best, or a question."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from games.errors import Refusal
from games.messages import Message, say
from games.rules import Rules
from leagues.transfer.spreadsheets import evidence
from leagues.transfer.spreadsheets.choices import Choices, Role
from leagues.transfer.spreadsheets.layout import (
    CLEAR,
    STRONG,
    Reading,
    Roles,
    Survey,
    counts_sets,
    give,
    notes_on_walkovers,
)
from leagues.transfer.spreadsheets.questions import Alternative, Answer, Question
from leagues.transfer.spreadsheets.readings import (
    columns_of_scores,
    row_per_match,
    row_per_player,
    sets,
)
from leagues.transfer.spreadsheets.results import reader_for, shown, try_reading
from leagues.transfer.spreadsheets.table import Column, Table, some
from scoring.results import read_result

MOST_OFFERED = 5
# What a person says outweighs all evidence.
CHOSEN = 100
NUMBER_ROLES = (Role.SCORE, Role.RESULT, Role.PLAYER_SCORES, Role.MATCH_SCORES)
LEADING_ROLES = (Role.NAME, Role.WINNER, *NUMBER_ROLES)


def judge(
    table: Table, choices: Choices, rules: Rules | None = None
) -> tuple[Reading, Refusal | None]:
    """The best reading, with a role for every column, and what to ask if it is not clearly so."""
    survey = Survey(table, choices)
    readings = [_complete(table, survey, each) for each in _candidates(survey)]
    best = readings[0]
    if not survey.given(*LEADING_ROLES) and (results := sets.stand_side_by_side(survey)):
        message = say(
            "matches_side_by_side",
            "Each row seems to hold several matches, with results in %(columns)s. "
            "Put them below each other, one match a row.",
            columns=_labels(results),
        )
        return best, Refusal(message, "columns")
    close = [each for each in readings if best.weight - each.weight < CLEAR]
    if len(close) == 1 and not best.doubtful:
        return best, None
    distinct = _reading_differently(table, readings[: MOST_OFFERED * 2], choices)
    if not best.doubtful and not any(each in close for each, _ in distinct[1:]):
        return best, None
    fitting = [e for e, _ in distinct if rules and e in close and _fits(table, e, choices, rules)]
    if len(fitting) == 1 and rules and rules.options["target"] and not fitting[0].doubtful:
        return fitting[0], None

    def is_offered(each: Reading, rows: list[Message]) -> bool:
        if not rows:
            return each is best or (each in close and not each.doubtful)
        return best.doubtful or best.weight - each.weight <= CLEAR

    offered = [each for each in distinct if is_offered(*each)][:MOST_OFFERED]
    rivals = [each for each, _ in offered]
    alternatives = [
        Alternative(describe(each.roles), answer_for(each, rivals), rows) for each, rows in offered
    ]
    return best, ask_about_columns(rivals, alternatives)


def _candidates(survey: Survey) -> list[Reading]:
    """The best first. Never empty: without a layout, reading the matches says what is missing."""
    found = list(
        chain(
            row_per_match.readings(survey),
            row_per_player.readings(survey),
            columns_of_scores.column_per_player(survey),
            columns_of_scores.column_per_match(survey),
        )
    )
    said = {c: role for c, role in survey.chosen.items() if role in LEADING_ROLES}
    fitting = [each for each in found if said.items() <= each.roles.items()]
    as_said = Reading(give(Role.MATCH, survey.labels) | survey.chosen, 0)
    if not fitting and not reader_for(as_said.roles):
        fitting = [each for each in found if reader_for(each.roles | survey.chosen)]
    ranked = [_with_chosen(each, said) if said else each for each in fitting or [as_said]]
    return sorted(ranked, key=lambda each: (-each.weight, each.doubtful))


def _with_chosen(reading: Reading, said: Roles) -> Reading:
    """A sheet may have gained a player, match, set or seat since its columns were chosen."""
    added = {role for c, role in reading.roles.items() if role in LEADING_ROLES and c not in said}
    grown = added in ({Role.PLAYER_SCORES}, {Role.MATCH_SCORES}, {Role.NAME, Role.SCORE})
    if counts_sets(said) and added in ({Role.RESULT}, {Role.SCORE}):
        return Reading(reading.roles, reading.weight + CHOSEN + STRONG)
    if added and not (grown and added <= set(said.values())):
        return reading
    return Reading(reading.roles, reading.weight + CHOSEN, reading.doubtful and grown)


def _complete(table: Table, survey: Survey, reading: Reading) -> Reading:
    used = give(Role.DATE, survey.dates) | reading.roles | survey.chosen
    notes = notes_on_walkovers(column for column in table.columns if column not in used)
    return replace(reading, roles=give(Role.IGNORE, table.columns) | notes | used)


def _reading_differently(
    table: Table, readings: Sequence[Reading], choices: Choices
) -> list[tuple[Reading, list[Message]]]:
    """Each with its first rows. Readings that give the same matches are no rivals."""
    found: dict[object, tuple[Reading, list[Message]]] = {}
    for each in readings:
        matches = try_reading(table, each.roles, choices)
        outcome = frozenset((m.day, m.outcome) for m in matches), len(matches)
        found.setdefault(outcome if matches else tuple(each.roles.values()), (each, shown(matches)))
    return list(found.values())


def _fits(table: Table, reading: Reading, choices: Choices, rules: Rules) -> bool:
    """Its scores are those of finished matches of the game."""

    def ends_a_match(scores: tuple[int, ...]) -> bool:
        try:
            read_result(rules, len(scores), {"totals": list(scores)})
        except Refusal:
            return False
        return True

    matches = try_reading(table, reading.roles, choices)
    return evidence.mostly(ends_a_match(match.scores) for match in matches if not match.absent)


def answer_for(reading: Reading, rivals: Sequence[Reading]) -> Answer:
    """The roles that make up a reading, and those in which it differs from its rivals."""
    return {
        "columns": {
            f"@{column.letter}": role.value
            for column, role in reading.roles.items()
            if role in LEADING_ROLES or any(rival.roles[column] is not role for rival in rivals)
        }
    }


def ask_about_columns(rivals: Sequence[Reading], alternatives: Sequence[Alternative]) -> Question:
    columns = [c for c in rivals[0].roles if len({each.roles[c] for each in rivals}) > 1]
    columns = columns or [c for c, role in rivals[0].roles.items() if role in LEADING_ROLES]
    message = say(
        "unclear_layout",
        "The cells do not show for sure what these columns hold: %(columns)s. "
        "Which reading is right? If none is, say what each column holds.",
        columns=_labels(columns),
    )
    if any(Role.MATCH_SCORES in each.roles.values() for each in rivals):
        message = say(
            "unclear_layout",
            "%(question)s A table of standings cannot be imported: it takes single matches.",
            question=message,
        )
    return Question(message, "columns", alternatives)


def describe(roles: Roles) -> Message:
    def having(*wanted: Role) -> list[object]:
        return _labels([column for column, role in roles.items() if role in wanted])

    if players := having(Role.PLAYER_SCORES):
        return say("reading", "The players are %(players)s", players=players)
    names, scores = having(Role.NAME), having(*NUMBER_ROLES)
    if not scores:
        winner = having(Role.WINNER)
        return say(
            "reading", "Names in %(names)s; the winner in %(winner)s", names=names, winner=winner
        )
    results = [column for column, role in roles.items() if role is Role.RESULT]
    if counts_sets(roles) or any(column.holds_sets for column in results):
        return say(
            "reading",
            "Names in %(names)s; the score is the number of sets won in %(scores)s",
            names=names,
            scores=scores,
        )
    if results and results[0].holds_shares:
        return say(
            "reading",
            "Names in %(names)s; the first one’s win (1), draw (½) or loss (0) in %(scores)s",
            names=names,
            scores=scores,
        )
    if having(Role.WINNER):
        return say(
            "reading",
            "Names in %(names)s; the winner’s and the loser’s score in %(scores)s",
            names=names,
            scores=scores,
        )
    if having(Role.MATCH_SCORES):
        return say(
            "reading",
            "Names in %(names)s; a match in each of %(scores)s",
            names=names,
            scores=scores,
        )
    if len(scores) == len(names) == 1 and (labels := having(Role.DATE, Role.MATCH, Role.OPPONENT)):
        return say(
            "reading",
            "Names in %(names)s; scores in %(scores)s; matches told apart by %(labels)s",
            names=names,
            scores=scores,
            labels=labels,
        )
    return say("reading", "Names in %(names)s; scores in %(scores)s", names=names, scores=scores)


def _labels(columns: Sequence[Column]) -> list[object]:
    return some([column.label for column in columns])
