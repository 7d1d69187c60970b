"""What becomes of the deals when someone has left the table."""

from games.base import Facts, Game
from games.errors import Refusal
from games.fields import Field, PerSide, Side
from games.messages import Ref, say
from leagues.scorecards.services.opening import OpenScorecard
from scoring.sheet import Sheet


def resting_fact(game: Game) -> Side | None:
    """The fact that names who sits a deal out, in a game that takes one player too many."""
    return next((f for f in game.facts if isinstance(f, Side) and f.rests_before), None)


def has_drawn_partners(opened: OpenScorecard) -> bool:
    """Such a table is two against two throughout, even where the game lets sides come and go."""
    round_ = opened.scorecard.round if opened.has_partners else None
    return round_ is not None and round_.stage.kind.side_size > 1


def may_leave(opened: OpenScorecard) -> bool:
    """Whether the others could play on with one fewer."""
    if has_drawn_partners(opened):
        return False
    game = opened.scorecard.event.rules.game
    present = sum(not seat.gone for seat in opened.first_seats)
    return game.come_and_go or (resting_fact(game) is not None and present > game.table_sizes[0])


def out_of_play(opened: OpenScorecard) -> set[int]:
    """The sides that take no part in the next deal.

    These are the leavers, unless they played a deal that was removed and may be entered again.
    """
    gone = {seat.side for seat in opened.seats if seat.gone}
    if not gone:
        return gone
    removed: list[Facts] = []
    log = opened.scorecard.log.filter(action__in=("deal_added", "deal_removed")).order_by("pk")
    for action, before in log.values_list("action", "before"):
        is_removal = action == "deal_removed"
        removed = [*removed, before["facts"]] if is_removal and before else removed[:-1]
    fact = _telling_fact(opened)
    return {side for side in gone if not any(_played(fact, each, side) for each in removed)}


def check_leavers(opened: OpenScorecard, sheet: Sheet) -> None:
    """A new deal gives no score to someone who has left."""
    deal = sheet.match.deals[-1]
    for side in sorted(out_of_play(opened) - deal.score.sat_out):
        if not deal.score.void:
            named = [Ref("entry", entry) for entry in opened.sides[side]]
            message = say("has_left", "%(entry)s has left this table.", entry=named)
            raise Refusal(message, _telling_fact(opened).name, deal=deal.number, side=side)


def _telling_fact(opened: OpenScorecard) -> Field:
    """The fact that shows who played a deal."""
    game = opened.scorecard.event.rules.game
    return resting_fact(game) or next(f for f in game.facts if isinstance(f, PerSide))


def _played(fact: Field, facts: Facts, side: int) -> bool:
    given = facts.get(fact.name)
    if isinstance(given, list):
        return side < len(given) and given[side] is not None
    if given == side and isinstance(fact, Side) and fact.scores_unless:
        return not facts.get(fact.scores_unless)
    return given not in (None, side)
