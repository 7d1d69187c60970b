"""How long a match lasts and who wins it, in words for the rule sheet."""

from games.messages import Message, say, say_count
from games.rules import Rules


def describe_length(rules: Rules) -> list[Message]:
    options, parts = rules.options, []
    if options["target"]:
        parts.append(
            say(
                "rule_target",
                "A game ends after the deal in which a total reaches %(target)s.",
                target=options["target"],
            )
        )
    if options["deals"]:
        parts.append(
            say_count(
                "rule_deals",
                "Play stops after %(count)s deal that counts.",
                "Play stops after %(count)s deals that count.",
                options["deals"],
            )
        )
    if options["circuits"]:
        parts.append(
            say_count(
                "rule_circuits",
                "Play stops when the deal has gone round the table %(count)s time.",
                "Play stops when the deal has gone round the table %(count)s times.",
                options["circuits"],
            )
        )
    return parts or [say("rule_no_limit", "Play goes on until the scorecard is closed.")]


def describe_match(rules: Rules) -> list[Message]:
    parts = describe_length(rules)
    parts.append(
        say("rule_lowest", "The lowest total wins.")
        if rules.lowest_wins
        else say("rule_highest", "The highest total wins.")
    )
    if rules.options["wins"] > 1:
        parts.append(
            say(
                "rule_wins",
                "It takes %(wins)s games to win the match, and each game starts afresh.",
                wins=rules.options["wins"],
            )
        )
    if rules.game.come_and_go:
        parts.append(
            say(
                "rule_come_and_go",
                "Players may join or leave between deals, and score nothing for those they miss.",
            )
        )
    return parts


def describe_house_rules(rules: Rules) -> list[Message]:
    figures = rules.game.house_rules(rules.options)
    rule = say(
        "rule_house_rules",
        "These are house rules, and other clubs may play them differently: %(figures)s.",
        figures=figures,
    )
    return [rule] if figures else []


def describe_level_match(rules: Rules, *, decisive: bool) -> Message:
    options = rules.options
    if decisive:
        return say("rule_level_decisive", "Every match needs a winner: if it is level, play on.")
    if not options["target"] or options["tie"] == "share":
        return say("rule_level_shared", "Sides that finish level in front share the win.")
    if options["deals"] or options["circuits"]:
        return say(
            "rule_level_until_limit",
            "If the lead is level at the target, play on. If it is level after the last deal, "
            "the win is shared.",
        )
    return say(
        "rule_level_play_on", "If the lead is level at the target, play on until one side is ahead."
    )
