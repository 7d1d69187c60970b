"""Perfect plans: everyone partners each other player once, and opposes them twice."""

from scoring.rotation.seating import Seating

# First rounds, by size of field. Shifting one gives all the others. They were found by annealing,
# which takes minutes for the largest.
FIRST_ROUNDS = {
    4: "3 0 2 1",
    5: "4 1 3 2",
    8: "4 6 1 5, 7 0 2 3",
    9: "4 8 2 1, 3 6 7 5",
    12: "8 9 2 10, 7 5 0 4, 3 11 1 6",
    13: "10 11 2 9, 6 1 7 4, 12 8 5 3",
    16: "2 7 4 8, 11 9 0 14, 1 10 3 6, 12 15 5 13",
    17: "12 6 2 3, 9 4 10 14, 13 15 1 11, 5 8 7 16",
    20: "7 9 14 18, 3 6 12 5, 4 15 1 0, 17 19 10 16, 13 8 11 2",
    21: "14 6 17 13, 15 5 19 20, 3 8 11 9, 10 1 18 12, 7 4 2 16",
    24: "17 4 0 8, 12 19 20 2, 23 11 18 14, 6 5 7 16, 22 10 15 13, 9 3 1 21",
    25: "14 6 19 5, 23 10 3 4, 21 2 24 17, 7 16 8 18, 20 15 11 13, 9 12 22 1",
}


def perfect_plan(players: int) -> list[Seating]:
    """For players numbered from 0. Empty where none is known."""
    if players not in FIRST_ROUNDS:
        return []
    tables = (map(int, table.split()) for table in FIRST_ROUNDS[players].split(","))
    first = Seating.of(tables, byes=[0] * (players % 4))
    rounds = players if players % 4 else players - 1
    return [
        first.renamed({player: _shifted(player, steps, rounds) for player in range(players)})
        for steps in range(rounds)
    ]


def _shifted(player: int, steps: int, rounds: int) -> int:
    if player == rounds:
        return player  # Of 4n players, the last keeps a seat.
    if rounds == 9:
        # Nine have no plan round a circle, so they move over a grid of three by three.
        return (player // 3 + steps // 3) % 3 * 3 + (player + steps) % 3
    return (player + steps) % rounds
