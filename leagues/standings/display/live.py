"""The matches in progress, as the list items shown beside the standings."""

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from leagues.core.naming import side_names
from leagues.models import Event, Scorecard
from leagues.models.rounds import RoundNames
from leagues.standings.services.standings import PublishedStandings
from scoring.sheet import as_written


def live_tables(
    published: PublishedStandings,
    event: Event,
    *,
    are_challenges: bool = False,
    has_rounds: bool = True,
) -> SafeString:
    """Built without a template for speed, since every saved deal redraws them."""
    rules, address = event.match_rules, event.get_absolute_url()
    heading, round_names = gettext("%(round)s, table %(table)s"), RoundNames(event.pk)
    if are_challenges:
        heading = gettext("Challenge")
    elif not has_rounds:
        heading = gettext("Table %(number)s") % {"number": "%(table)s"}
    remarks = {
        state.value: f" · {state.label}"
        for state in (Scorecard.State.WAITING, Scorecard.State.HANDED_IN)
    }
    if rules.game.counts_down and rules.options["target"]:
        remarks[Scorecard.State.PLAYING] = " · " + gettext("counting down")
    items = []
    for table in published.live:
        sides = "".join(
            f"<span>{escape(name)}</span><b>{as_written(total, rules)}"
            + (f" ({games})</b>" if rules.options["wins"] > 1 else "</b>")
            for name, total, games in zip(
                side_names(table["sides"], published.names),
                table["totals"],
                table["games"],
                strict=True,
            )
        )
        named = table | {"round": round_names.of(table["round"], table.get("slot", ""))}
        title = escape(heading % named + remarks.get(table["state"], ""))
        link = f"{address}scorecards/{table['id']}/"
        items.append(f'<li><a href="{link}"><small>{title}</small>{sides}</a></li>')
    return mark_safe("\n".join(items))
