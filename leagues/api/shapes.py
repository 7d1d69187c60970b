"""The bases of request bodies and answers, declared by hand or taken from a model."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django.db import models
from rest_framework import serializers

from games.errors import Refusal
from games.fields import refuse_unknown
from games.messages import say
from leagues.api.fields import Day, Flag, Moment, OneOf, Slug, Text, Whole

USUAL_PAGE = 100
LARGEST_PAGE = 1000

Json = dict[str, Any]
Shape = type[serializers.Serializer[Any]]


class Output(serializers.Serializer[Any]):
    """An answer. Where speed matters it only describes a plain dict for the schema."""


class Input(serializers.Serializer[Any]):
    """A request body. Names it does not declare are refused."""

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            message = say("not_an_object", "Expected names with their values.")
            raise Refusal(message, self.field_name or None)
        refuse_unknown(data, list(self.fields))
        return super().to_internal_value(data)


class FromModel(serializers.ModelSerializer[Any]):
    def get_field_names(self, declared_fields: Any, info: Any) -> list[str]:
        """A declared field need not be named again in `Meta.fields`."""
        return list(dict.fromkeys([*self.Meta.fields, *declared_fields]))


class ModelOutput(Output, FromModel):
    def include_extra_kwargs(self, kwargs: Any, extra_kwargs: Any) -> Any:
        """An answer holds every field, and the limits on input do not apply to it."""
        kept = kwargs.keys() & {"allow_null", "choices", "help_text"}
        return {name: kwargs[name] for name in kept} | extra_kwargs


class ModelInput(Input, FromModel):
    """It only reads the body. Services save, and check the model's validators and uniqueness."""

    serializer_choice_field = OneOf
    serializer_field_mapping = {
        models.BooleanField: Flag,
        models.CharField: Text,
        models.DateField: Day,
        models.DateTimeField: Moment,
        models.IntegerField: Whole,
        models.SlugField: Slug,
        models.TextField: Text,
        models.TimeField: serializers.TimeField,
    }

    def include_extra_kwargs(self, kwargs: Any, extra_kwargs: Any) -> Any:
        kwargs.pop("validators", None)
        return kwargs | extra_kwargs


def changes_to(shape: type[Input], *more: type[Input]) -> type[Input]:
    """The body of a PATCH: the same fields, none of them required."""

    def get_fields(self: Input) -> Any:
        fields = shape.get_fields(self)
        for field in fields.values():
            field.required = False
        return fields

    name = shape.__name__.removeprefix("New") + "Changes"
    return type(name, (*more, shape), {"get_fields": get_fields})


class Confirmable(Input):
    confirm = Flag(default=False, help_text="Go ahead although later deals or matches are voided.")


class ConfirmQuery(serializers.Serializer[Any]):
    confirm = serializers.BooleanField(default=False, help_text="As `confirm` in a body.")


class PageQuery(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=10**9, default=1)
    page_size = serializers.IntegerField(min_value=1, max_value=LARGEST_PAGE, default=USUAL_PAGE)


@cache
def page_of(item: type[Output]) -> type[Output]:
    """An operation with this answer takes `PageQuery`, unless it names a subclass."""
    fields = {
        "count": serializers.IntegerField(),
        "next": serializers.CharField(allow_null=True),
        "previous": serializers.CharField(allow_null=True),
        "results": item(many=True),
    }
    return type(f"{item.__name__}Page", (Output,), {**fields, "item": item})


def attributes(row: object, shape: Shape, **given: Any) -> Json:
    """An answer of this shape: what is `given`, and the row's attributes for the rest."""
    return {name: given[name] if name in given else getattr(row, name) for name in _names(shape)}


@cache
def _names(shape: Shape) -> list[str]:
    return list(shape().fields)
