"""Each quicker way gives what the plain one gives."""

import json
import pickle
from collections import defaultdict
from dataclasses import replace
from io import BytesIO
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from games.messages import say
from games.statistics import Tally
from scoring.careers import careers, record_holders
from scoring.chronicle import Chronicle, Played, join_chapters
from scoring.ratings import rate
from scoring.standings import rank_event, rank_event_and_stages, rank_stage
from tests.scoring.evening import play_out, play_round, stage_of
from tests.scoring.made_up_clubs import made_up_club


def told(matches, cuts, random):
    """Put down and taken up again at every cut."""
    label = say("deals_won", "Deals won")
    played = [
        Played(match, 1, [random.random()], [(a, Tally("with", label, 1, 1, "share", b))])
        for match in matches
        for a, b in match.sides[:1]
    ]
    chronicle, chapters = Chronicle(), defaultdict(list)
    for start, end in pairwise([0, *cuts, None]):
        chronicle = Chronicle.from_bytes(chronicle.to_bytes())
        for player, chapter in chronicle.extend(played[start:end], to_the_end=end is None).items():
            chapters[player].append(json.loads(json.dumps(chapter, default=str)))
    return chronicle, {player: join_chapters(own) for player, own in chapters.items()}


@pytest.mark.parametrize("seed", range(4))
def test_a_chronicle_in_chapters_equals_one_replay(seed):
    matches, _ = made_up_club(0.8, 90, sides=2 + seed % 2, team=2, seed=seed)
    cuts = sorted(Random(seed).choices(range(91), k=8))
    chronicle, joined = told(matches, cuts, Random(seed))
    whole = rate(matches)
    assert joined == told(matches, [], Random(seed))[1]
    for rating in whole.players:
        history = [[str(day), *figures] for day, *figures in rating.history]
        assert joined[rating.player]["history"] == history
    for player, career in careers(matches).items():
        assert joined[player]["partners"] == [[p, *counts] for p, counts in career.partners.items()]
        assert sum(won for won, _, _ in career.partners.values()) == career.wins
    players = [replace(rating, history=[]) for rating in whole.players]
    assert chronicle.rater.ratings() == replace(whole, players=players)
    assert record_holders(chronicle.careers) == record_holders(careers(matches))


def test_a_chronicle_unpickles_nothing():
    file = BytesIO()
    np.savez(file, plain=np.array([{}]))
    for stored in file.getvalue(), pickle.dumps({}):
        with pytest.raises(ValueError, match="pickle"):
            Chronicle.from_bytes(stored)


@pytest.mark.parametrize(
    ("format", "options"),
    [
        ("swiss", {"rounds": 3}),
        ("round_robin", {}),
        ("round_robin", {"groups": 2}),
        ("knockout", {}),
        ("double_knockout", {}),
        ("lives", {}),
        ("rotation", {"rounds": 2}),
    ],
)
def test_ranking_stages_once_gives_the_same_standings(format, options):
    empty, unplayed = (stage_of(format, entries, **options) for entries in (0, 7))
    begun, played = play_round(unplayed, Random(1)), play_out(unplayed)
    final = play_out(stage_of("knockout", 2))
    for stages in [empty], [unplayed], [begun], [played], [played, final], [played, empty]:
        assert rank_event_and_stages(stages) == (rank_event(stages), list(map(rank_stage, stages)))
