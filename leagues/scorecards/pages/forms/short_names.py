"""Names cut down to two short lines, for a row of buttons on a phone."""

from collections.abc import Sequence

# About as many letters of a word as such a button shows.
SHOWN = 4


def telling_names(names: Sequence[str]) -> list[str]:
    """For one short line each: two who begin alike go by what tells them apart."""
    short = short_names(names)
    if short is None:
        return list(names)
    starts = [first[:SHOWN] for first, _ in short]
    return [
        rest if rest and starts.count(first[:SHOWN]) > 1 else name
        for name, (first, rest) in zip(names, short, strict=True)
    ]


def short_names(names: Sequence[str]) -> list[tuple[str, str]] | None:
    """The first word, and below it the rest or whatever tells two look-alikes apart.

    `None` if two would still look the same.
    """
    split = [name.split() or [""] for name in names]
    short = []
    for first, *rest in split:
        alike = [words[1:] for words in split if words[0][:SHOWN] == first[:SHOWN]]
        alike.remove(rest)
        shared = {word[:SHOWN] for words in alike for word in words}
        telling = [word for word in rest if word[:SHOWN] not in shared]
        short.append((first, " ".join(telling or rest)))
    looks = {(first[:SHOWN], second[:SHOWN]) for first, second in short}
    return short if len(looks) == len(short) else None
