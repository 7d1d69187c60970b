import json
import re

import pytest

from tests.processes import ROOT, Installation


@pytest.mark.slow
def test_the_manuals_first_requests_work_on_a_real_server_and_the_command_agrees(tmp_path):
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    with Installation(tmp_path) as site:
        site.serve()
        token = site.add_superuser("admin")
        for method, path, body in re.findall(r"^api (\w+) (\S+)(?: '(.*)')?", manual, re.M):
            status, answer = site.api(method, path, json.loads(body or "null"), token=token)
            assert status in (200, 201), answer
        rows = json.loads(site.run("standings", "stube/cup", "--format", "json").stdout)["rows"]
    assert [row["rank"] for row in rows] == [1, 1, 1, 4]
    assert sorted(row["metrics"]["score"] for row in rows) == [0, 0, 3, 7]
