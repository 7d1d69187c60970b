from typing import Any

from games.messages import Wording
from leagues.management.json_lines import JsonLinesCommand
from scoring.requests import answer_score


class Command(JsonLinesCommand):
    help = "Score matches: one JSON request on each line in, one answer on each line out."

    def answer(self, request: object) -> dict[str, Any]:
        return answer_score(request, Wording())
