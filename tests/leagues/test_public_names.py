"""The manual's page on Python is the list of public names."""

import re
from importlib import import_module

from tests.processes import ROOT

PAGE = (ROOT / "docs" / "python.md").read_text("utf-8")


def test_every_listed_name_exists():
    listed = [
        (module, name)
        for module, names in re.findall(r"^\| `([\w.]+)` \| (.*) \|$", PAGE, re.MULTILINE)
        for name in re.findall(r"`(\w+)`", names)
    ]
    assert len(listed) >= 23
    assert [each for each in listed if not hasattr(import_module(each[0]), each[1])] == []


def test_the_example_prints_what_it_says(transactional_db, capsys):
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], {})
    assert capsys.readouterr().out == "[7, 3]\n"


def test_the_architecture_names_every_folder_of_the_app():
    text = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    folders = {path.parent.name for path in (ROOT / "leagues").glob("*/__init__.py")}
    plumbing = {"former", "locale_formats", "migrations", "templatetags"}
    assert [name for name in folders - plumbing if f"leagues/{name}/" not in text] == []
