"""Using staff pages as a browser without scripts would."""

import re
from html.parser import HTMLParser


def answer_to(page):
    """What the page's button for yes sends."""
    return re.search(r'name="confirm" value="(\w+)"', page)[1]


class OpenPage(HTMLParser):
    """The form that has the input `field`, as it was when the page was opened."""

    def __init__(self, response, field):
        super().__init__()
        self.client, self.address = response.client, response.request["PATH_INFO"]
        self.forms, self.control = [("", [], set())], None
        self.feed(response.text)
        self.action, self.pairs, _ = next(form for form in self.forms if field in form[2])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.forms.append((given.get("action"), [], set()))
        _, pairs, names = self.forms[-1]
        names.add(given.get("name"))
        if tag in ("select", "textarea"):
            self.control = [given["name"], None if tag == "select" else ""]
            pairs += [] if "disabled" in given else [self.control]
        elif tag == "option" and ("selected" in given or self.control[1] is None):
            self.control[1] = given["value"]
        elif tag == "input" and "name" in given and "disabled" not in given:
            if given.get("type") not in ("radio", "checkbox", "submit"):
                pairs.append([given["name"], given.get("value", "")])
            elif "checked" in given:
                pairs.append([given["name"], given.get("value", "on")])

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.control:
            self.control[1] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        self.control = None if tag in ("select", "textarea") else self.control

    def save(self, **typed):
        """`None` unticks a box."""
        sent = {}
        for name, value in self.pairs:
            sent.setdefault(name, []).append(value)
        sent = {name: value for name, value in (sent | typed).items() if value is not None}
        return self.client.post(self.action or self.address, sent, follow=True)
