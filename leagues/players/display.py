"""The texts that may hold a member's name, worded for the page and the API."""

from collections.abc import Iterator

from django.utils.text import Truncator
from django.utils.translation import gettext, ngettext

from leagues.players.services.attribution import Likelihood
from leagues.players.services.forgetting import Report
from leagues.players.services.free_texts import CLUB_ADDRESS, LOG, PAIR_NAME
from leagues.players.services.mentions import Mention

MOST_LISTED = 5
LONGEST_QUOTED = 60


def whereabouts(mention: Mention) -> str:
    """Such as the events that have this venue."""
    contexts = list(dict.fromkeys(place.context for place in mention.places if place.context))
    if contexts or mention.kind is LOG or len(mention.places) == 1:
        return _some(contexts)
    count = len(mention.places)
    return ngettext("used %(count)s time", "used %(count)s times", count) % {"count": count}


def marked(mention: Mention) -> Iterator[tuple[str, str]]:
    """The text in pairs: a plain stretch, and the name that follows it."""
    at = 0
    for hit in mention.verdict.hits:
        yield mention.text[at : hit.start], mention.text[hit.start : hit.end]
        at = hit.end
    yield mention.text[at:], ""


def doubt(mention: Mention) -> str:
    """Why the text needs a look. Empty if it surely means the member, and nobody else."""
    if others := mention.verdict.others:
        return gettext("This may mean another member: %(names)s.") % {
            "names": _some([str(other) for other in others])
        }
    return {
        Likelihood.PART_OF_THE_NAME: gettext(
            "This has only a part of the name. Check who is meant."
        ),
        Likelihood.OTHER_WORD: gettext("This is probably another word."),
    }.get(mention.verdict.likelihood, "")


def advice(mention: Mention) -> str:
    if mention.kind is CLUB_ADDRESS:
        return gettext("Every link to the club will stop working, personal links too.")
    if mention.kind.is_address:
        return gettext("Links to the old address will stop working.")
    if mention.kind is PAIR_NAME:
        return gettext("Leave it empty to show the names of its players.")
    return ""


def what_was_done(report: Report) -> str:
    done = [gettext("The name is erased from the list of members, and every result stands.")]
    if count := len(report.changed):
        changed = ngettext("%(count)s text was changed.", "%(count)s texts were changed.", count)
        done.append(changed % {"count": count})
    if count := len(report.kept):
        kept = ngettext(
            "%(count)s text that may hold the name was kept: %(texts)s.",
            "%(count)s texts that may hold the name were kept: %(texts)s.",
            count,
        )
        quote = gettext("“%(text)s”")
        texts = [quote % {"text": Truncator(text).chars(LONGEST_QUOTED)} for _, text in report.kept]
        done.append(kept % {"count": count, "texts": _some(texts)})
    done.append(gettext("Backups, print-outs and files downloaded earlier still hold the name."))
    return " ".join(done)


def _some(items: list[str]) -> str:
    return ", ".join(items[:MOST_LISTED] + ["…"] * (len(items) > MOST_LISTED))
