"""An event's rule sheet, and changing its rules."""

from functools import partial
from typing import Any

from django.http import Http404
from rest_framework import serializers as out
from rest_framework.response import Response

from games.decks import PATTERNS
from games.rules import Rules, alter_rules, resolve_rules
from leagues.api.base import EVENT, ApiView, operation
from leagues.api.declared import declared
from leagues.api.errors import VoidedItem, describe_voided
from leagues.api.fields import Flag, Text, entry_sides, numbers, texts
from leagues.api.shapes import Input, Json, Output
from leagues.core.naming import event_wording
from leagues.core.wording import words
from leagues.models import Event, Role
from leagues.rules.display import patterns_to_offer, rule_sheet
from leagues.rules.services.rule_changes import RulesPreview, change_rules, preview_rules
from scoring.sheet import Sheet


class ProposedRules(Input):
    preset = Text(40, required=False, allow_null=True, help_text="Start afresh from this preset.")
    options = declared(
        "Options",
        required=False,
        allow_null=True,
        help_text="Without `preset`, other options stay as they are.",
    )


class NewRules(ProposedRules):
    confirm = Flag(default=False, help_text="Needed when matches already played would change.")


class PatternQuery(out.Serializer[Any]):
    pattern = out.ChoiceField(list(PATTERNS), required=False, help_text="What cards are called.")


class StageRuleSheet(Output):
    number = out.IntegerField()
    format = out.CharField()
    rules = texts()
    ranking = texts(help_text="The tie-breaks in order, each explained.")


class EventRuleSheet(Output):
    game = out.CharField()
    preset = out.CharField()
    options = declared("Options")
    play = texts()
    scoring = texts()
    stages = StageRuleSheet(many=True)


class MatchFigures(Output):
    totals = out.ListField(child=numbers(), help_text="For each game, by side.")
    finished = out.BooleanField()
    winners = numbers()

    def to_representation(self, sheet: Sheet) -> Json:
        finished = sheet.outcome is not None
        return {"totals": sheet.match.game_totals, "finished": finished, "winners": sheet.winners}


class RescoredMatch(Output):
    id = out.IntegerField(source="before.id")
    round = out.IntegerField()
    table = out.IntegerField(source="before.table")
    entries = numbers(source="before.entries")
    sides = entry_sides(source="before.sides")
    before = MatchFigures(source="before.sheet")
    after = MatchFigures(source="after.sheet")


class MovedRank(Output):
    entry = out.IntegerField()
    before = out.IntegerField()
    after = out.IntegerField()


class RulesChange(Output):
    preset = out.CharField()
    options = declared("Options")
    scorecards = RescoredMatch(many=True, help_text="Only those that change.")
    ranks = MovedRank(many=True, help_text="Only those that change.")
    voids = VoidedItem(many=True)


def proposed(body: Json, stored: Rules) -> Rules:
    if body.get("preset") is None:
        return alter_rules(stored, body.get("options"))
    return resolve_rules(stored.game.key, body["preset"], body.get("options"))


def describe(event: Event, preview: RulesPreview) -> Json:
    return {
        "preset": preview.after.preset,
        "options": preview.after.options,
        "scorecards": RescoredMatch(preview.tables, many=True).data,
        "ranks": [vars(move) for move in preview.ranks],
        "voids": describe_voided(preview.voided, event_wording(event)),
    }


class EventRulesView(ApiView, at=EVENT + "rules/"):
    @operation("Read an event's rule sheet", EventRuleSheet, query=PatternQuery)
    def get(self) -> Response:
        event, pattern = self.event, self.query.get("pattern")
        if pattern and pattern not in patterns_to_offer(event):
            raise Http404
        sheet = rule_sheet(event, pattern)
        stages = [
            {
                "number": stage.row.number,
                "format": stage.format.key,
                "rules": list(map(words, stage.paragraphs)),
                "ranking": [f"{words(each.name)}: {words(each.help)}" for each in stage.ranking],
            }
            for stage in sheet.stages
        ]
        answer = {
            "game": event.game,
            "preset": event.preset,
            "options": event.rules.options,
            "play": list(map(words, sheet.play)),
            "scoring": list(map(words, [*sheet.scoring, *sheet.match])),
            "stages": stages,
        }
        return self.cached(answer)

    @operation("Change an event's rules", RulesChange, body=NewRules, role=Role.DIRECTOR)
    def put(self) -> Json:
        """A change to matches already played is 409 until it is sent with `confirm`."""
        rules, confirm = partial(proposed, self.body), self.body["confirm"]
        return describe(self.event, change_rules(self.event, rules, self.user, confirm=confirm))


class EventRulesPreviewView(ApiView, at=EVENT + "rules/preview/"):
    @operation(
        "See what other rules would change", RulesChange, body=ProposedRules, role=Role.DIRECTOR
    )
    def post(self) -> Json:
        return describe(self.event, preview_rules(self.event, partial(proposed, self.body)))
