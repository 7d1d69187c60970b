"""A club's named sets of options."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.registry import GAMES
from games.rules import resolve_rules
from leagues.api.base import CLUB, ApiView, operation
from leagues.api.declared import declared
from leagues.api.fields import Input, OneOf, Output, Text
from leagues.api.paging import PageQuery, page, page_of
from leagues.models import Role
from leagues.models.clubs import LONGEST_NAME
from leagues.models.house_rules import HouseRules
from leagues.rules.services.house_rules import delete_house_rules, save_house_rules


class HouseRulesInput(Input):
    name = Text(LONGEST_NAME)
    game = OneOf(list(GAMES))
    preset = Text(40, required=False, allow_null=True)
    options = declared("Options", required=False, allow_null=True)


class SavedHouseRules(Output):
    id = serializers.IntegerField()
    name = serializers.CharField()
    game = serializers.CharField()
    preset = serializers.CharField()
    options = declared("Options")


def describe(row: HouseRules) -> dict[str, Any]:
    named = {"id": row.pk, "name": row.name, "game": row.game}
    return named | {"preset": row.preset, "options": row.rules.options}


def save(view: ApiView, row: HouseRules) -> dict[str, Any]:
    body = view.body(HouseRulesInput)
    row.name = body["name"]
    rules = resolve_rules(body["game"], body.get("preset"), body.get("options"))
    return describe(save_house_rules(row, rules, view.user))


class HouseRulesListView(ApiView):
    @operation("List house rules", page_of(SavedHouseRules), query=[PageQuery], role=Role.SCORER)
    def get(self, request: Request, **_: Any) -> Response:
        rows = self.club(Role.SCORER).house_rules.all()
        return page(self, rows, lambda shown: [describe(row) for row in shown])

    @operation(
        "Save house rules", SavedHouseRules, body=HouseRulesInput, status=201, role=Role.DIRECTOR
    )
    def post(self, request: Request, **_: Any) -> Response:
        return Response(save(self, HouseRules(club=self.club(Role.DIRECTOR))), 201)


class HouseRulesView(ApiView):
    def row(self, least: Role) -> HouseRules:
        return get_object_or_404(self.club(least).house_rules, pk=self.kwargs["house_rules"])

    @operation("Read house rules", SavedHouseRules, role=Role.SCORER)
    def get(self, request: Request, **_: Any) -> Response:
        return Response(describe(self.row(Role.SCORER)))

    @operation("Replace house rules", SavedHouseRules, body=HouseRulesInput, role=Role.DIRECTOR)
    def put(self, request: Request, **_: Any) -> Response:
        """Events that were set up with them keep their own copy."""
        return Response(save(self, self.row(Role.DIRECTOR)))

    @operation("Delete house rules", role=Role.DIRECTOR)
    def delete(self, request: Request, **_: Any) -> Response:
        delete_house_rules(self.row(Role.DIRECTOR), self.user)
        return Response(status=204)


urlpatterns = [
    path(CLUB + "house-rules/", HouseRulesListView.as_view()),
    path(CLUB + "house-rules/<id:house_rules>/", HouseRulesView.as_view()),
]
