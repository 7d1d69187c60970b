from typing import Any

from games.errors import Refusal
from games.messages import Wording
from games.referee import IllegalRecord, answer_referee
from leagues.management.json_lines import JsonLinesCommand


class Command(JsonLinesCommand):
    help = "Check recorded deals: one JSON record on each line in, one verdict on each line out."

    def answer(self, request: object) -> dict[str, Any]:
        return answer_referee(request, Wording())

    def describe(self, refusal: Refusal) -> dict[str, Any]:
        move = refusal.move if isinstance(refusal, IllegalRecord) else None
        return {**super().describe(refusal), "move": move}
