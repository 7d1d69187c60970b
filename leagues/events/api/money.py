"""Amounts of money in requests and answers."""

from decimal import Decimal
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

DIGITS = {"type": "string", "pattern": r"^[0-9]{1,8}(\.[0-9]{1,2})?$"}


@extend_schema_field({"anyOf": [{"type": "number", "minimum": 0}, DIGITS]})
class Money(serializers.DecimalField):
    """A number or a string. Ten digits survive a float, so 0.1 is read as exactly ten cents."""

    def __init__(self, **kwargs: Any) -> None:
        kwargs = {"required": False, "allow_null": True} | kwargs
        super().__init__(10, 2, min_value=Decimal(0), **kwargs)


def exact_amount(**kwargs: Any) -> serializers.DecimalField:
    """Answers give a string, such as "12.50", which no parser rounds."""
    return serializers.DecimalField(None, 2, **kwargs)


def in_digits(value: Decimal | None) -> str | None:
    return None if value is None else f"{value:.2f}"
