import json
from pathlib import Path

EXAMPLES = [
    json.loads(line)
    for line in Path(__file__).with_name("scoring.jsonl").read_text("utf-8").splitlines()
]


def narrowed(answer, expected):
    """The answer without the fields that an example does not mention."""
    if isinstance(expected, dict) and isinstance(answer, dict):
        return {name: narrowed(answer.get(name), value) for name, value in expected.items()}
    if isinstance(expected, list) and isinstance(answer, list) and len(answer) == len(expected):
        return list(map(narrowed, answer, expected))
    return answer
