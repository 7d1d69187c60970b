"""Matches that were not played out: byes, walkovers, and scores that have gone missing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.errors import Refusal
from games.messages import Message, say, say_count
from leagues.transfer.spreadsheets.cells import Side
from leagues.transfer.spreadsheets.choices import LOST_SCORES, WALKOVERS, Choices
from leagues.transfer.spreadsheets.grid import Row
from leagues.transfer.spreadsheets.marks import Mark
from leagues.transfer.spreadsheets.questions import Question, one_of
from leagues.transfer.spreadsheets.table import Column, quoted, some

Score = int | Mark | None
WALKOVER_MARKS = (Mark.WALKOVER, Mark.CAME, Mark.STAYED_AWAY)


@dataclass(frozen=True, slots=True)
class Entered:
    """What is written for one side of a match, and where. A bye in its place has no names."""

    side: Side
    score: Score
    row: Row
    column: Column
    note: Mark | None = None
    place: str | None = None

    @property
    def where(self) -> dict[str, object]:
        return {"place": self.column.place(self.row), "value": quoted(self.row[self.column.index])}

    def says(self, *marks: Mark) -> bool:
        return self.score in marks or self.note in marks


# Sides, their scores, and the positions of those that stayed away.
Settled = tuple[tuple[Side, ...], tuple[int, ...], tuple[int, ...]]


class Absences:
    """Settles such matches one by one, and keeps their rows for the notices."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.lost_scores = choices.lost_scores
        self.byes: list[int] = []
        self.walkovers: list[int] = []
        self.unplayed: list[int] = []
        self.lost: list[int] = []

    def settle(self, entered: Sequence[Entered]) -> Settled | None:
        """`None` where no match is left."""
        row = entered[0].row.number
        seated = [each for each in entered if each.side and each.score is not Mark.BYE]
        if len(seated) < len(entered) or any(each.note is Mark.BYE for each in entered):
            scored = sum(each.score is not None and each.note is not Mark.BYE for each in seated)
            if scored < 2 or any(each.score is Mark.BYE for each in entered):
                self.byes.append(row)
            if scored < 2:
                return None
        playing = [e for e in seated if isinstance(e.score, int) and not e.says(*WALKOVER_MARKS)]
        if len(playing) < 2 and any(each.says(*WALKOVER_MARKS) for each in seated):
            return self._walkover(seated)
        lost = next((each for each in seated if each.score is Mark.LOST), None)
        if playing and lost:
            if not self.lost_scores:
                raise _ask_about_lost(lost)
            self.lost.append(lost.row.number)
            if self.lost_scores == "zero":
                seated = [replace(e, score=0) if e.score is Mark.LOST else e for e in seated]
            elif self.lost_scores == "skip" or len(playing) < 2:
                return None
        scores = [(each.side, each.score) for each in seated if isinstance(each.score, int)]
        if not scores:
            self.unplayed.append(row)
            return None
        return tuple(side for side, _ in scores), tuple(score for _, score in scores), ()

    def _walkover(self, seated: list[Entered]) -> Settled | None:
        absent = _who_stayed_away(seated) or self._as_answered(seated)
        if not absent:
            self.unplayed.append(seated[0].row.number)
            return None
        self.walkovers.append(seated[0].row.number)
        return tuple(each.side for each in seated), (0,) * len(seated), absent

    def _as_answered(self, seated: list[Entered]) -> tuple[int, ...]:
        answer = self.choices.walkovers
        marked = [each.says(Mark.WALKOVER) for each in seated]
        if answer == "skip":
            return ()
        first = next(each for each in seated if each.says(*WALKOVER_MARKS))
        if sorted(marked) != [False, True]:
            message = say(
                "unclear_walkover",
                "%(place)s: this is a walkover, but nothing shows who stayed away. "
                "Write + for the side that came and - for the other, or leave such matches out.",
                **first.where,
            )
            raise Refusal(message, "walkovers")
        if not answer:
            message = say(
                "unclear_walkover",
                "%(place)s: does “%(value)s” mean that %(name)s stayed away, or won?",
                name=first.side,
                **first.where,
            )
            raise Question(message, "walkovers", one_of("walkovers", WALKOVERS), first.row.number)
        return (marked.index(answer == "absent"),)

    @property
    def notices(self) -> list[Message]:
        notices = [
            say_count(
                "byes",
                "%(count)s bye is no match and was left out. Row: %(rows)s.",
                "%(count)s byes are no matches and were left out. Rows: %(rows)s.",
                len(self.byes),
                rows=some(self.byes),
            ),
            say_count(
                "walkovers",
                "This row was read as a walkover: %(rows)s.",
                "These %(count)s rows were read as walkovers: %(rows)s.",
                len(self.walkovers),
                rows=some(self.walkovers),
            ),
            say_count(
                "lost_scores",
                "This row has a score such as “n/a”: %(rows)s. %(meaning)s.",
                "These %(count)s rows have scores such as “n/a”: %(rows)s. %(meaning)s.",
                len(self.lost),
                rows=some(self.lost),
                meaning=LOST_SCORES.get(self.lost_scores or ""),
            ),
            say_count(
                "rows_without_scores",
                "This row has no score and was left out: %(rows)s.",
                "These %(count)s rows have no score and were left out: %(rows)s.",
                len(self.unplayed),
                rows=some(self.unplayed),
            ),
        ]
        return [notice for notice in notices if notice.params["count"]]


def _who_stayed_away(seated: list[Entered]) -> tuple[int, ...]:
    """Empty if the cells do not show it."""
    if len(seated) < 2:
        return ()
    away = [each.says(Mark.STAYED_AWAY) for each in seated]
    if not any(away) and all(each.place is not None for each in seated):
        # As in a download of results, where those who came have the first place.
        away = [each.place != "1" for each in seated]
    if not any(away) and len(seated) == 2:
        came = [each.says(Mark.CAME) for each in seated]
        awarded = [isinstance(each.score, int) and each.score > 0 for each in seated]
        winners = came if any(came) else awarded
        away = [not won for won in winners] if any(winners) else away
    return tuple(position for position, absent in enumerate(away) if absent)


def _ask_about_lost(lost: Entered) -> Question:
    message = say(
        "lost_score",
        "%(place)s: the score of %(name)s is “%(value)s”. What does that mean?",
        name=lost.side,
        **lost.where,
    )
    return Question(message, "lost_scores", one_of("lost_scores", LOST_SCORES), lost.row.number)
