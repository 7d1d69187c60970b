"""The opening sentences of a format's description."""

from collections.abc import Sequence

from games.messages import Message, say, say_count


def too_few_yet() -> Message:
    return say("too_few_yet", "There are not enough entries for a table yet.")


def rounds_in_words(rounds: int) -> Message:
    return say_count("count_rounds", "%(count)s round", "%(count)s rounds", rounds)


def field_in_words(entries: int, sizes: Sequence[int], byes: int, rounds: int) -> list[Message]:
    if not sizes:
        return [too_few_yet()]
    tables = [
        say_count(
            "count_tables_of",
            "%(count)s table of %(size)s",
            "%(count)s tables of %(size)s",
            sizes.count(size),
            size=size,
        )
        for size in sorted(set(sizes), reverse=True)
    ]
    words = [
        say(
            "field_overview",
            "%(entries)s entries: %(tables)s, %(rounds)s.",
            entries=entries,
            tables=tables,
            rounds=rounds_in_words(rounds),
        )
    ]
    if byes:
        words.append(
            say_count(
                "byes_each_round",
                "In each round %(count)s entry has a bye.",
                "In each round %(count)s entries have a bye.",
                byes,
            )
        )
    return words
