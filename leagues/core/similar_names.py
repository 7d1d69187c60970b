"""Names so alike that they may be one person."""

import re
from collections import defaultdict
from collections.abc import Iterable

from leagues.core.names import name_key, search_key

SHORTEST_WITH_A_SLIP = 4
MOST_COMPARED = 20


def similar_names(new: Iterable[str], known: Iterable[str] = ()) -> dict[str, list[str]]:
    """For each new name that has any, the known and earlier new names that it resembles."""
    seen: defaultdict[str, list[str]] = defaultdict(list)
    for name in known:
        for form in _forms(name):
            seen[form].append(name)
    found = {}
    for name in new:
        alike: dict[str, None] = {}
        for form in _forms(name):
            alike |= dict.fromkeys(seen[form][:MOST_COMPARED])
            seen[form].append(name)
        if others := sorted(other for other in alike if name_key(other) != name_key(name)):
            found[name] = others
    return found


def _forms(name: str) -> set[str]:
    """Two names share a form if they differ in accents, word order or one slip of the pen."""
    plain = re.sub("(?<=[aou])e", "", search_key(name))
    words = re.findall(r"[^\W\d_]+", plain)
    # Player 1 and Player 2 are told apart on purpose.
    number = "".join(re.findall(r"\d", plain))
    letters = "".join(words)
    forms = {letters, "".join(sorted(words))}
    if len(letters) >= SHORTEST_WITH_A_SLIP:
        forms |= {letters[:gap] + letters[gap + 1 :] for gap in range(len(letters))}
    return {f"{form} {number}" for form in forms if form}
