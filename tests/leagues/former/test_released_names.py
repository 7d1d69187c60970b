"""`released.txt` lists every callable of release 1.0, with its arguments. Never edit it."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest
from django.utils.module_loading import import_string

from tests.processes import ROOT

RELEASED = re.findall(
    r"([\w.]+):(\w+)\((.*)\)", Path(__file__).with_name("released.txt").read_text("utf-8")
)


def is_new_keyword(each, released):
    is_optional = each.kind is each.KEYWORD_ONLY and each.default is not each.empty
    return is_optional and not {each.name, each.name + "=…"} & set(released)


def test_every_released_callable_takes_the_arguments_it_took():
    assert len(RELEASED) == 574
    faults = []
    for module, name, arguments in RELEASED:
        found = getattr(import_module(module), name, None)
        if found is None:
            faults.append((module, name, "is gone"))
            continue
        was = [each.lstrip("*") for each in arguments.split(", ") if each]
        now = [
            name + "=…" * (each.default is not each.empty or each.kind is each.VAR_KEYWORD)
            for name, each in inspect.signature(found).parameters.items()
            if not is_new_keyword(each, was)
        ]
        keeps_its_own = all(new in (old, old + "=…") for old, new in zip(was, now, strict=False))
        added = now[len(was) :]
        if len(now) < len(was) or not keeps_its_own or not all("=" in each for each in added):
            faults.append((module, name, was, now))
    assert faults == []


@pytest.mark.parametrize(
    "path",
    [
        "leagues.admin_site.KibitzAdminSite",
        "leagues.api.authentication.TokenAuthentication",
        "leagues.api.declared.add_components",
        "leagues.api.errors.handle",
        "leagues.api.limits.WriteLimit",
        "leagues.api.parsing.AlwaysJson",
        "leagues.api.parsing.StrictJsonParser",
        "leagues.api.schema.Schema",
        "leagues.apps.KibitzAdminConfig",
        "leagues.apps.LeaguesConfig",
        "leagues.hosting.addresses.client_address",
        "leagues.middleware.content_security_policy",
        "leagues.middleware.known_hosts_only",
        "leagues.middleware.limit_body_size",
        "leagues.public.cache.page_cache",
    ],
)
def test_a_path_in_the_released_settings_still_leads_to_its_object(path):
    assert import_string(path).__name__ == path.rpartition(".")[2]


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("scoring.records.Entrant", [1]),
        ("scoring.seasons.Finish", [(1,), 1]),
        ("scoring.seasons.Credit", [1, 1, 1]),
        ("scoring.ranking.order.Tier", [(1,)]),
        ("scoring.ranking.ledger.Match", [1, (1, 2), (1, 2), (1, 0), False]),
    ],
)
def test_equal_released_values_are_one_member_of_a_set(path, fields):
    """They are not frozen, since ranking makes them by the thousand and that would slow it."""
    kind = import_string(path)
    assert len({kind(*fields), kind(*fields)}) == 1


def test_a_module_that_never_was_is_still_missing():
    with pytest.raises(ModuleNotFoundError):
        import_module("leagues.services.nothing")


def test_the_project_itself_uses_no_former_path():
    former = re.compile(r"leagues\.(services|public|wording|names|middleware|admin_site)\b")
    sources = [
        path
        for folder in ("leagues", "benchmarks", "tests")
        for path in (ROOT / folder).rglob("*.py")
        if "former" not in path.parts
    ]
    assert len(sources) > 300
    assert [path for path in sources if former.search(path.read_text("utf-8"))] == []
