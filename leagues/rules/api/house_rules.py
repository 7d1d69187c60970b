"""A club's named sets of options."""

from django.db.models import QuerySet

from games.errors import Refusal
from games.messages import say
from games.registry import GAMES
from games.rules import resolve_rules
from leagues.api.base import CLUB, ApiView, operation
from leagues.api.declared import declared
from leagues.api.fields import OneOf
from leagues.api.shapes import Json, ModelInput, ModelOutput, page_of
from leagues.models import Club, HouseRules, Role
from leagues.rules.services.house_rules import delete_house_rules, save_house_rules


def named_house_rules(club: Club, given: Json) -> Json:
    """The `preset` and `options` of the `house_rules` that a body names, which it takes out."""
    saved = club.house_rules.filter(pk=given.pop("house_rules"), game=given["game"]).first()
    if saved is None or given.get("preset") or given.get("options"):
        message = say(
            "unknown_house_rules",
            "Name house rules that the club has for this game, and no preset or options.",
        )
        raise Refusal(message, "house_rules")
    return {"preset": saved.preset, "options": saved.options}


class HouseRulesInput(ModelInput):
    game = OneOf(list(GAMES))
    options = declared("Options", required=False, allow_null=True)

    class Meta:
        model = HouseRules
        fields = ("name", "game", "preset")
        extra_kwargs = {"preset": {"required": False, "allow_null": True}}


class SavedHouseRules(ModelOutput):
    options = declared("Options", source="rules.options")

    class Meta:
        model = HouseRules
        fields = ("id", *HouseRulesInput.Meta.fields)


def save(view: ApiView, row: HouseRules) -> HouseRules:
    row.name = view.body["name"]
    rules = resolve_rules(view.body["game"], view.body.get("preset"), view.body.get("options"))
    return save_house_rules(row, rules, view.user)


class HouseRulesListView(ApiView, at=CLUB + "house-rules/"):
    @operation("List house rules", page_of(SavedHouseRules), role=Role.SCORER)
    def get(self) -> QuerySet[HouseRules]:
        return self.club.house_rules.all()

    @operation(
        "Save house rules", SavedHouseRules, body=HouseRulesInput, status=201, role=Role.DIRECTOR
    )
    def post(self) -> HouseRules:
        return save(self, HouseRules(club=self.club))


class HouseRulesView(ApiView, at=CLUB + "house-rules/<id:house_rules>/"):
    def find(self) -> None:
        self.house_rules = self.club.house_rules.get(pk=self.kwargs["house_rules"])

    @operation("Read house rules", SavedHouseRules, role=Role.SCORER)
    def get(self) -> HouseRules:
        return self.house_rules

    @operation("Replace house rules", SavedHouseRules, body=HouseRulesInput, role=Role.DIRECTOR)
    def put(self) -> HouseRules:
        """Events that were set up with them keep their own copy."""
        return save(self, self.house_rules)

    @operation("Delete house rules", role=Role.DIRECTOR)
    def delete(self) -> None:
        delete_house_rules(self.house_rules, self.user)
