"""Quick games laid out for reading."""

from games.match_rules import describe_match
from games.messages import Message
from games.rules import Rules


def rules_in_words(rules: Rules) -> list[Message]:
    return [*describe_match(rules), *rules.game.describe_scoring(rules.options)]
