"""Fields whose schema comes from what games and formats declare."""

from typing import Any

from drf_spectacular.utils import extend_schema_field

from leagues.api.fields import Checked
from leagues.api.shapes import Json
from scoring.schema import components, ref


def declared(component: str, **kwargs: Any) -> Checked:
    """A serializer field that is documented as one of the `components`."""
    described = extend_schema_field({"allOf": [ref(component)]})(type(component, (Checked,), {}))
    field: Checked = described(**kwargs)
    return field


def add_components(result: Json, **context: Any) -> Json:
    """Runs when the schema has been generated."""
    result["components"]["schemas"].update(components())
    return result
