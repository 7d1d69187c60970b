"""Whole events at random. `KIBITZ_WALKS=500` runs so many seeds, and `KIBITZ_WALKS=80-90` those."""

import os
from random import Random

import pytest
from django.test import Client

from scoring.formats.registry import FORMATS
from tests.leagues.access.routes import all_routes
from tests.leagues.walk.checks import check_all
from tests.leagues.walk.director import Director
from tests.leagues.walk.set_ups import made_up_event

SEEDS, QUICK_SEEDS = range(48), (4, 5)
PAGES = [
    route
    for route in all_routes()
    if not route.is_api
    and {"event", "scorecard"} & set(route.parameters)
    and set(route.parameters) <= {"club", "event", "scorecard", "entry", "number", "stage"}
]


def seeds():
    if wanted := os.environ.get("KIBITZ_WALKS"):
        return range(*map(int, wanted.split("-")))
    return [s if s in QUICK_SEEDS else pytest.param(s, marks=pytest.mark.slow) for s in SEEDS]


def load_pages(browser, director, event, count):
    night, random = director.night, director.random
    scorecards = night.scorecards("waiting", "playing", "finished", "void")
    known = {
        ("slug", "club"): ["club"],
        ("slug", "event"): [event.slug],
        ("id", "event"): [event.pk],
        ("id", "entry"): night.ids(),
        ("id", "scorecard"): [each["id"] for each in scorecards],
    }
    for route in random.sample(PAGES, count):
        for address in route.addresses(
            lambda _, *parameter: [random.choice(known.get(parameter) or [1, 1, 2])]
        ):
            print("GET", address)
            assert browser.get(address).status_code < 500


def inspect(browser, director, event, pages):
    director.publish()
    check_all(director)
    load_pages(browser, director, event, pages)


@pytest.mark.parametrize("seed", seeds())
def test_whatever_a_director_does_the_event_can_end_and_its_standings_are_right(
    club, owner, api, settings, seed
):
    settings.TASK_RUNNER = (
        "embedded"  # Standings are published when the walk looks, as by a worker.
    )
    random, browser = Random(seed), Client()
    browser.force_login(owner)
    details, later_stages = made_up_event(list(FORMATS)[seed % len(FORMATS)], random)
    print(details, later_stages)
    entries = random.randint(4, 9 * FORMATS[details["format"]].side_size)
    path, _ = api.new_event(entries, **details)
    for stage in later_stages:
        api.post(path + "stages/", stage)
    director, event = Director(api, path, random), club.events.get()
    # The second stretch begins from a finished event.
    for steps in (random.randint(10, 50), random.randint(3, 12)):
        for _ in range(steps):
            if director.step() and random.random() < 0.35:
                inspect(browser, director, event, pages=1)
        director.play_to_the_end()
        inspect(browser, director, event, pages=3)
        if random.random() < 0.7:
            director.reopen()
