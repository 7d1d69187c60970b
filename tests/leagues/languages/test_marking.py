"""A string that is never marked reaches no catalogue, so the sources are checked too."""

import ast
import re
from html.parser import HTMLParser
from pathlib import Path

ROOT = Path(__file__).parents[3]
NOT_PROSE = re.compile(
    r"{% blocktranslate.*?{% endblocktranslate %}|{% comment.*?{% endcomment %}"
    r"|{% block body_class %}.*?{% endblock %}|<(code|textarea).*?</\1>|{%.*?%}|{{.*?}}|{#.*?#}",
    re.DOTALL,
)
READ_ALOUD = {"alt", "aria-label", "placeholder", "title"}
SAME_EVERYWHERE = {"Kibitz", "CSV", "XLSX", "API", "OpenAPI"}
TEXT_POSITIONS = {"say": [1], "say_count": [1, 2], "term": [0], "term_in": [0, 1]}


class Words(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.found = set()
        self.feed(NOT_PROSE.sub(" ", source))

    def handle_data(self, data):
        self.found |= set(re.findall(r"[^\W\d_]{2,}", data))

    def handle_starttag(self, tag, attrs):
        for name, value in attrs:
            if name in READ_ALOUD and value:
                self.handle_data(value)


def test_templates_have_no_words_outside_translation_tags():
    bare = {
        str(path.relative_to(ROOT)): Words(path.read_text("utf-8")).found - SAME_EVERYWHERE
        for path in (ROOT / "templates").rglob("*.html")
    }
    assert len(bare) > 50
    assert {path: words for path, words in bare.items() if words} == {}


def test_messages_are_literals_that_the_extractor_can_read():
    computed = [
        f"{path.relative_to(ROOT)}:{call.lineno}"
        for package in ("games", "scoring", "leagues")
        for path in (ROOT / package).rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call)
        for position in TEXT_POSITIONS.get(getattr(call.func, "id", ""), [])
        if not isinstance(call.args[position], ast.Constant)
    ]
    assert computed == []
