"""Fields that take JSON at its word: `"3"` and `true` are not numbers."""

from datetime import date, datetime
from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.errors import Refusal
from games.fields import echo
from games.messages import say
from leagues.core.wording import words

LARGEST_ID = 2**53 - 1
LONGEST_LIST = 5000
LARGEST_SIDE = 20
YEARS = range(1900, 2201)


def numbers(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **kwargs)


def entry_sides(**kwargs: Any) -> serializers.ListField:
    help_text = "The entries that score together, side 0 first. Results go by side."
    return serializers.ListField(child=numbers(), help_text=help_text, **kwargs)


def texts(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **kwargs)


class Worded(serializers.CharField):
    """A message that names nobody, in the reader's language."""

    def to_representation(self, value: Any) -> str:
        return words(value)


class Whole(serializers.IntegerField):
    def __init__(self, min_value: int, max_value: int, **kwargs: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, **kwargs)

    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            self.fail("invalid")
        return data


class Id(Whole):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(1, LARGEST_ID, **kwargs)


class Number(serializers.FloatField):
    def __init__(self, min_value: float, max_value: float, **kwargs: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, **kwargs)

    def to_internal_value(self, data: Any) -> Any:
        if type(data) not in (int, float):
            self.fail("invalid")
        return data


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class Text(serializers.CharField):
    def __init__(self, max_length: int, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Slug(Text, serializers.SlugField):
    def __init__(self, max_length: int = 60, **kwargs: Any) -> None:
        super().__init__(max_length, **kwargs)


class OneOf(serializers.ChoiceField):
    def to_internal_value(self, data: Any) -> Any:
        if data == "" and self.allow_blank:
            return data
        if not isinstance(data, str) or data not in self.choices:
            message = say(
                "not_a_choice",
                "%(label)s: “%(value)s” is not one of %(choices)s.",
                label=self.field_name or self.parent.field_name,
                value=echo(data),
                choices=list(self.choices),
            )
            raise Refusal(message, self.field_name or self.parent.field_name)
        return data


class Day(serializers.DateField):
    default_error_messages = {"year": _("Give a year from 1900 to 2200.")}

    def to_internal_value(self, value: Any) -> date:
        day = super().to_internal_value(value)
        if day.year not in YEARS:
            self.fail("year")
        return day


class Moment(serializers.DateTimeField):
    default_error_messages = Day.default_error_messages

    def to_internal_value(self, value: Any) -> datetime:
        moment = super().to_internal_value(value)
        if moment.year not in YEARS:
            self.fail("year")
        return moment


class ListOf(serializers.ListField):
    def __init__(self, item: Any, longest: int = LONGEST_LIST, **kwargs: Any) -> None:
        super().__init__(child=item, max_length=longest, **kwargs)

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and self.max_length and len(data) > self.max_length:
            self.fail("max_length", max_length=self.max_length)
        return super().to_internal_value(data)


class Side(ListOf):
    """The entries that score together."""

    def __init__(self) -> None:
        super().__init__(Id(), LARGEST_SIDE, min_length=1)


_ID = {"type": "integer", "minimum": 1, "maximum": LARGEST_ID, "format": "int64"}


@extend_schema_field(
    {"anyOf": [_ID, {"type": "array", "items": _ID, "minItems": 1, "maxItems": LARGEST_SIDE}]}
)
class EntryOrSide(Side):
    def to_internal_value(self, data: Any) -> list[Any]:
        return super().to_internal_value(data if isinstance(data, list) else [data])


@extend_schema_field(OpenApiTypes.ANY)
class Checked(serializers.Field[Any, Any, Any, Any]):
    """Any JSON, handed on to the rules that know what it must be."""

    def to_internal_value(self, data: Any) -> Any:
        return data

    def to_representation(self, value: Any) -> Any:
        return value
