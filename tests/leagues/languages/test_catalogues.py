import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest
from django.conf import settings

ROOT = Path(__file__).parents[3]
TRANSLATED = [code for code, _name in settings.LANGUAGES if code != "en"]
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|\{\w*\}|</?\w+")


def catalogue(language, root=ROOT):
    return polib.pofile(str(root / "leagues/locale" / language / "LC_MESSAGES/django.po"))


def translations(entry):
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_string_is_untranslated(language):
    entries = catalogue(language)
    assert len(entries) > 1000
    assert [each.msgid for each in entries if each.fuzzy or not all(translations(each))] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_translations_keep_their_placeholders(language):
    def faulty(entry):
        sources = [entry.msgid, entry.msgid_plural or entry.msgid]
        needed, other = (set(PLACEHOLDER.findall(text)) for text in sources)
        return any(
            not needed & other <= set(PLACEHOLDER.findall(text)) <= needed | other
            for text in translations(entry)
        )

    assert [entry.msgid for entry in catalogue(language) if faulty(entry)] == []


@pytest.mark.slow
def test_the_catalogues_hold_exactly_the_strings_in_the_code(tmp_path):
    for name in ("games", "scoring", "leagues", "templates"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "manage.py", tmp_path)
    command = [sys.executable, "manage.py", "makemessages"]
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "leagues.settings"}
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    for language in TRANSLATED:
        kept, found = (
            {(each.msgctxt, each.msgid, each.msgid_plural) for each in catalogue(language, root)}
            for root in (ROOT, tmp_path)
        )
        assert kept == found, "Run `python manage.py makemessages` and translate what is new."
