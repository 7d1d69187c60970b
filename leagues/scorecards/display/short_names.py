"""Names cut down for a phone, so that they still tell people apart."""

from collections.abc import Sequence

# About as many letters of a word as a button in a row shows.
SHOWN = 4
LETTERS_ACROSS = 32
FEWEST_LETTERS = 5


def telling_names(names: Sequence[str], *, wrapped: bool = False) -> list[str]:
    """For columns that share a phone's width. Names that would be cut to the same text lose their
    middle instead. In `wrapped` columns, each word is cut by itself.
    """
    room = max(LETTERS_ACROSS // len(names), FEWEST_LETTERS)

    def look(name: str) -> list[str]:
        return [part[:room] for part in (name.split() if wrapped else [name])]

    def tell(name: str) -> str:
        alike = [other for other in names if other != name and look(other) == look(name)]
        if not alike:
            return name
        shared = max(_letters_shared(name, other) for other in alike)
        word = name.rfind(" ", 0, shared) + 1
        return f"{name[0]}…{name[word if word and shared - word < room - 2 else shared - 2 :]}"

    told = list(map(tell, names))
    looks = list(map(look, told))
    return [
        f"{seat} {name}" if looks.count(look(name)) > 1 else name
        for seat, name in enumerate(told, 1)
    ]


def _letters_shared(name: str, other: str) -> int:
    return next(n for n in range(len(name), -1, -1) if other.startswith(name[:n]))


def short_names(names: Sequence[str]) -> list[tuple[str, str]] | None:
    """For buttons: the first word, and below it the rest or whatever tells two look-alikes apart.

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
