"""The API as an outside program uses it."""

import json

from django.test import Client

from leagues.services import tokens


class Caller:
    """Each call gives the answer's JSON, after checking its status: by default, any success."""

    def __init__(self, user=None):
        headers = {"Authorization": f"Token {tokens.issue(user)}"} if user else {}
        self.client = Client(headers=headers)

    def send(self, method, path, body=None, status=None, headers=None):
        data = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        response = self.client.generic(
            method, f"/api/v1/{path}", data, "application/json", headers=headers
        )
        expected = [status] if status else [200, 201, 204]
        assert response.status_code in expected, (response.status_code, response.content)
        answer = response.json() if response.content else None
        if response.status_code >= 400:
            assert answer["error"].keys() >= {"code", "message", "field", "deal"}
            return answer["error"]
        return answer

    def get(self, path, **more):
        return self.send("GET", path, **more)

    def post(self, path, body=None, **more):
        return self.send("POST", path, body, **more)

    def put(self, path, body=None, **more):
        return self.send("PUT", path, body, **more)

    def patch(self, path, body=None, **more):
        return self.send("PATCH", path, body, **more)

    def delete(self, path, body=None, **more):
        return self.send("DELETE", path, body, **more)
