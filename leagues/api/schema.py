"""How routes are named and grouped in the OpenAPI schema."""

import re
from typing import Any

from drf_spectacular.openapi import AutoSchema

from leagues.api.shapes import Input

# Generated clients use the names under which these components were released.
RELEASED_NAMES = {
    "PlayerCareer": "PlayerHistory",
    "ScorecardChange": "CardChange",
    "ScorecardDetails": "Card",
    "ScorecardDetailsPage": "CardPage",
    "SeasonChanges": "SeasonChange",
    "SpreadsheetUpload": "SheetUpload",
    "VoidedItem": "Casualty",
    "VoidedScorecard": "VoidCard",
}


class Schema(AutoSchema):
    def get_operation_id(self) -> str:
        words = re.findall("[A-Z][a-z]*", type(self.view).__name__.removesuffix("View"))
        return "_".join([self.method, *words]).lower()

    def get_serializer_name(self, serializer: Any, direction: Any) -> str:
        name = type(serializer).__name__
        return RELEASED_NAMES.get(name, name)

    def get_tags(self) -> list[str]:
        module = type(self.view).__module__.removesuffix(".api")
        return [module.rpartition(".")[2].replace("_", " ")]

    def get_description(self) -> str:  # type: ignore[override]
        """The handler's own docstring, and the role it needs."""
        handler = getattr(self.view, self.method.lower())
        role = self.get_extensions().get("x-least-role")
        lines = [" ".join((handler.__doc__ or "").split()), role and f"Least role: {role}."]
        if "x-players" in self.get_extensions():
            lines.append(f"{'Also' if role else 'Only'} with a player’s personal link.")
        return "\n\n".join(filter(None, lines))

    def get_auth(self) -> list[Any]:
        needs_token = self.get_extensions().keys() & {"x-least-role", "x-players"}
        return [{"token": []}] if needs_token else [{"token": []}, {}]

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> dict[str, Any]:
        schema: dict[str, Any] = super()._map_basic_serializer(serializer, direction)  # type: ignore[no-untyped-call]
        if not type(serializer).__doc__:
            schema.pop("description", None)  # It was inherited from a base class.
        return schema | ({"additionalProperties": False} if isinstance(serializer, Input) else {})

    def _map_serializer_field(
        self, field: Any, direction: Any, bypass_extensions: bool = False
    ) -> Any:
        """Use `anyOf` for a nullable field: null may fit both branches, which `oneOf` refuses."""
        schema = super()._map_serializer_field(field, direction, bypass_extensions)  # type: ignore[no-untyped-call]
        if schema and "oneOf" in schema:
            schema["anyOf"] = schema.pop("oneOf")
        return schema

    def _is_list_view(self, serializer: Any = None) -> bool:
        """Lists are described by `page_of`, never guessed from the address."""
        return False
