"""Commands that answer each line of JSON with one line of JSON."""

import io
import json
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, cast

from django.core.management.base import CommandError, CommandParser

from games.errors import Refusal
from games.fields import each_name_once
from games.messages import say
from leagues.management.base import KibitzCommand

LONGEST_LINE = 1_000_000


def open_input(name: str) -> io.BufferedReader:
    if name == "-":
        return cast(io.BufferedReader, sys.stdin.buffer)
    try:
        return Path(name).open("rb")
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from error


def read_lines(stream: io.BufferedReader) -> Iterator[str]:
    """Lines that are not blank. One over the limit is cut off just past it."""
    encoding = json.detect_encoding(stream.peek(4)[:4])
    with io.TextIOWrapper(stream, encoding, errors="replace") as text:
        while line := text.readline(LONGEST_LINE + 1):
            rest = line
            while len(rest) > LONGEST_LINE and not rest.endswith("\n"):
                rest = text.readline(LONGEST_LINE + 1)
            if len(line) > LONGEST_LINE or line.strip():
                yield line.removesuffix("\n")


def parse(line: str) -> object:
    if len(line) > LONGEST_LINE:
        raise Refusal(
            say("line_too_long", "A line holds at most %(most)s characters.", most=LONGEST_LINE)
        )
    try:
        # Files joined end to end leave byte-order marks at the start of later lines.
        once = partial(each_name_once, "name_twice")
        return json.loads(line.removeprefix("\ufeff"), object_pairs_hook=once)
    except json.JSONDecodeError as error:
        message = say(
            "bad_json",
            "This is not JSON (%(reason)s, column %(column)s). Put each request on one line.",
            reason=error.msg,
            column=error.colno,
        )
    except RecursionError:
        message = say("nested_too_deeply", "The JSON is nested too deeply.")
    except ValueError:
        message = say("number_too_long", "A number has too many digits.")
    raise Refusal(message)


class JsonLinesCommand(KibitzCommand):
    def answer(self, request: object) -> dict[str, Any]:
        raise NotImplementedError

    def describe(self, refusal: Refusal) -> dict[str, Any]:
        return {
            "code": refusal.code,
            "message": str(refusal.message),
            "field": refusal.field,
            "deal": refusal.deal,
        }

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", nargs="?", default="-", help="JSON Lines (default: standard input)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        with open_input(options["file"]) as stream:
            accepted = Counter(map(self.answer_line, read_lines(stream)))
        if accepted[False]:
            raise CommandError(f"Refused {accepted[False]} of {accepted.total()} lines.")

    def answer_line(self, line: str) -> bool:
        try:
            answer = self.answer(parse(line))
        except Refusal as refusal:
            answer = {"error": self.describe(refusal)}
        speaks_utf8 = str(self.stdout.encoding).lower() == "utf-8"
        self.stdout.write(json.dumps(answer, ensure_ascii=not speaks_utf8))
        # A program on the other end of a pipe may wait for this answer before it asks again.
        self.stdout.flush()
        return "error" not in answer
