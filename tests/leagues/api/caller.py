"""The API as an outside program uses it."""

import json

from django.test import Client

from leagues.accounts.services import tokens


class Caller:
    """Each call gives the answer's JSON, after checking its status: by default, any success."""

    def __init__(self, user=None, token=None):
        token = tokens.issue(user) if user else token
        headers = {"Authorization": f"Token {token}"} if token else {}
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

    def new_event(self, entries=0, game="points", format="free", slug="night", **settings):
        """In the club of the `club` fixture. Gives the event's path and its entries' ids."""
        event = {"slug": slug, "name": "Night", "game": game, "format": format, **settings}
        self.post("clubs/club/events/", event, status=201)
        path = f"clubs/club/events/{slug}/"
        names = [f"P{number + 1}" for number in range(entries)]
        made = self.post(path + "entries/many/", {"names": names})["entries"]
        return path, [entry["id"] for entry in made]

    def write(self, method, card, route, body=None, **more):
        """A change to a scorecard, with the version that `card` was read at."""
        body = {"version": card["version"], **(body or {})}
        return self.send(method, f"scorecards/{card['id']}/{route}/", body, **more)

    def win(self, card, side=0, **more):
        return self.write("PUT", card, "result", {"winners": [side]}, **more)
