"""JSON, read strictly enough that whatever passes can be stored on either database."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from functools import partial
from typing import IO, Any

from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from games.errors import Refusal
from games.fields import each_name_once, echo
from games.messages import say

DEEPEST_NESTING = 16
MOST_DIGITS = 40
ONCE = partial(each_name_once, "field_twice")
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class StrictJsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[bytes],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            text = stream.read().decode("utf-8-sig")
            data = json.loads(text, object_pairs_hook=ONCE, parse_int=_whole_number)
        except RecursionError:
            raise _too_deep() from None
        except UnicodeDecodeError:
            raise Refusal(say("bad_json", "Send the body as JSON in UTF-8.")) from None
        except json.JSONDecodeError as error:
            message = say(
                "bad_json",
                "The body is not valid JSON: see line %(line)s, column %(column)s.",
                line=error.lineno,
                column=error.colno,
            )
            raise Refusal(message) from None
        check_value(data)
        return data


class AlwaysJson(DefaultContentNegotiation):
    """A client that forgets or mistakes its headers is still understood, and answered in JSON."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser | None:
        parsers = list(parsers)
        return super().select_parser(request, parsers) or parsers[0]

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def check_value(value: object, field: str | None = None, depth: int = 0) -> None:
    if isinstance(value, str):
        if UNSTORABLE.search(value):
            message = say("bad_character", "Text cannot hold a NUL or half of a surrogate pair.")
            raise Refusal(message, field)
    elif isinstance(value, float):
        if not math.isfinite(value):
            raise Refusal(say("bad_number", "This is not a number that can be stored."), field)
    elif isinstance(value, dict | list):
        if depth >= DEEPEST_NESTING:
            raise _too_deep()
        if isinstance(value, list):
            for item in value:
                check_value(item, field, depth + 1)
        else:
            for name, item in value.items():
                check_value(name, field)
                check_value(item, echo(name), depth + 1)


def _whole_number(digits: str) -> int | float:
    """Too many digits give infinity, which `check_value` refuses with the field's name."""
    return int(digits) if len(digits) <= MOST_DIGITS else math.inf


def _too_deep() -> Refusal:
    message = say("too_deep", "JSON may be nested %(most)s levels deep.", most=DEEPEST_NESTING)
    return Refusal(message)
