"""Scoring a match described as JSON, for the command and the API alike."""

from collections.abc import Mapping
from typing import Any

from games.errors import Refusal
from games.fields import Flag, refuse_unknown
from games.messages import Wording, say, term
from games.rules import resolve_rules
from scoring.sheet import read_sheet

CLOSED = Flag("closed", term("End the match as it stands"), default=False)
REQUEST_FIELDS = ("game", "preset", "options", "sides", "deals", "closed")


def answer_score(request: object, wording: Wording) -> dict[str, Any]:
    if not isinstance(request, Mapping):
        raise Refusal(say("not_an_object", "Expected names with their values."))
    refuse_unknown(request, REQUEST_FIELDS)
    rules = resolve_rules(request.get("game"), request.get("preset"), request.get("options"))
    sides = rules.game.check_sides(request.get("sides"))
    deals = request.get("deals")
    if not isinstance(deals, list):
        raise Refusal(say("deals_not_a_list", "Give the deals as a list."), "deals")
    closed = request.get("closed", False)
    CLOSED.check(closed, sides)
    return read_sheet(rules, sides, deals, closed=closed).as_answer(wording)
