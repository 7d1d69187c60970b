"""A finished event's chart of how the lead changed."""

from itertools import pairwise

from django.utils.translation import gettext, ngettext

from leagues.core.results import fetch_marks, load_frame, parse_marks, recall_event
from leagues.models import Event, Scorecard
from leagues.models.rounds import RoundNames
from leagues.scorecards.display.race import race_figure
from leagues.scorecards.display.score_sheet import score_sheet
from leagues.scorecards.services.opening import open_scorecard
from leagues.standings.services.standings import PublishedStandings
from leagues.web.charts import LINE_STYLES, Series, rank_chart
from leagues.web.figures import Figure
from scoring.standings.progress import Moment, moments, ranks_at

MOST_MOMENTS = 30
# Every moment ranks the event afresh while a visitor waits, so a large one shows fewer.
MOST_MATCHES_RANKED = 15_000
TOP_FEW = 3


def lead_figure(event: Event, published: PublishedStandings) -> Figure | None:
    """The places of the top few, and of those who led before them. A lone match shows its deals."""
    matches = event.scorecards.matches().filter(state=Scorecard.State.FINISHED)
    count = matches.count()
    if count == 1 and not event.fixture:
        return race_figure(score_sheet(open_scorecard(matches.get().pk), public=True))
    room = min(MOST_MOMENTS, MOST_MATCHES_RANKED // max(count, 1))
    if room < 2:
        return None
    marks = parse_marks(fetch_marks(event.scorecards.all()))
    stages = [stage.plain for stage in recall_event(load_frame(event), marks).begun]
    every = moments(stages)
    if len(every) < 2:
        return None
    shown = _spread(every, room)
    final = {row["entry"]: row["rank"] for row in published.rows if row["played"]}
    ranks = [*(ranks_at(stages, moment) for moment in shown[:-1]), final]
    in_front = [[entry for entry, rank in each.items() if rank == 1] for each in ranks]
    alone_in_front = [entries[0] for entries in in_front if len(entries) == 1]
    followed = dict.fromkeys([*list(final)[:TOP_FEW], *reversed(alone_in_front), *final])
    entries = sorted([e for e in followed if e in final][: LINE_STYLES - 1], key=final.__getitem__)
    if not entries:
        return None
    series = [
        Series(published.names[e], [(x, each[e]) for x, each in enumerate(ranks) if e in each])
        for e in entries
    ]
    rounds = RoundNames(event.pk)
    labels = [_label(moment, rounds) for moment in shown]
    is_whole = len(shown) == len(every) and len(alone_in_front) == len(every)
    return Figure(
        gettext("How the lead changed"),
        gettext("A line for each of the leaders shows their place as the event went on."),
        rank_chart(series, list(enumerate(labels))),
        [gettext("Place after"), *(each.label for each in series)],
        [
            [label, *(str(each.get(entry, "–")) for entry in entries)]
            for label, each in zip(labels, ranks, strict=True)
        ],
        _changes(alone_in_front) if is_whole else "",
        [f"→ {final[entry]}" for entry in entries],
    )


def _spread(every: list[Moment], room: int) -> list[Moment]:
    """Evenly, with the first and the last."""
    count = min(room, len(every))
    return [every[index * (len(every) - 1) // (count - 1)] for index in range(count)]


def _label(moment: Moment, rounds: RoundNames) -> str:
    if moment.match:
        return gettext("Match %(number)s") % {"number": moment.match}
    return rounds.of(moment.round)


def _changes(in_front: list[int]) -> str:
    if not (count := sum(one != other for one, other in pairwise(in_front))):
        return gettext("The winner led from start to finish.")
    return ngettext(
        "The lead changed hands once.", "The lead changed hands %(count)s times.", count
    ) % {"count": count}
