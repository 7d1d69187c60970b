"""Scoring a match described as JSON, for the command and the API alike."""

from collections.abc import Mapping
from typing import Any

from games.errors import Refusal
from games.fields import refuse_unknown
from games.messages import Wording, say
from games.rules import resolve_rules
from scoring.sheet import read_sheet

REQUEST_FIELDS = ("game", "preset", "options", "sides", "deals")


def answer_score(request: object, wording: Wording) -> dict[str, Any]:
    if not isinstance(request, Mapping):
        raise Refusal(say("not_an_object", "Expected names with their values."))
    refuse_unknown(request, REQUEST_FIELDS)
    rules = resolve_rules(request.get("game"), request.get("preset"), request.get("options"))
    sides = rules.game.check_sides(request.get("sides"))
    deals = request.get("deals")
    if not isinstance(deals, list):
        raise Refusal(say("deals_not_a_list", "Give the deals as a list."), "deals")
    return read_sheet(rules, sides, deals).as_answer(wording)
