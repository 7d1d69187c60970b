"""What a browser has to fetch to show a page."""

import gzip
import re
from html.parser import HTMLParser
from urllib.parse import urljoin

MOST_BYTES = 100_000
FETCHED_LINKS = {"stylesheet", "icon", "preload", "modulepreload", "prefetch", "preconnect"}
IN_STYLES = re.compile(r"""(?:url\(\s*|@import\s+(?=["']))["']?([^"')]+)""")
INLINE_DATA = re.compile(r"""url\("data:[^"]*"\)""")


class Needs(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.addresses = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.addresses += [given[name] for name in ("src", "poster", "data") if given.get(name)]
        self.addresses += [each.split()[0] for each in given.get("srcset", "").split(",") if each]
        if tag in ("use", "image") or FETCHED_LINKS & set(given.get("rel", "").split()):
            self.addresses.append(given["href"])


def fetch(client, address):
    """The response, its body as sent, and its text."""
    response = client.get(address, headers={"Accept-Encoding": "gzip"})
    sent = b"".join(response.streaming_content) if response.streaming else response.content
    body = gzip.decompress(sent) if response.get("Content-Encoding") == "gzip" else sent
    return response, sent, body.decode(errors="replace")


def weigh(client, address, known):
    """Bytes sent, by address, for this and all that it loads. `known` spares asking twice."""
    if address not in known:
        assert re.match("/(?!/)", address), f"{address} is on another host"
        response, sent, text = fetch(client, address)
        assert response.status_code == 200, address
        kind, needs = response["Content-Type"], []
        if kind.startswith("text/html"):
            needs = Needs(text).addresses
        elif kind.startswith("text/css"):
            needs = IN_STYLES.findall(INLINE_DATA.sub("", text))
        known[address] = {address: len(sent)}
        for need in needs:
            if not need.startswith(("data:", "#")):
                known[address] |= weigh(client, urljoin(address, need).partition("#")[0], known)
    return known[address]
