import sys
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured

from leagues.hosting import addresses, networks
from leagues.hosting.public_url import as_origin
from tests.factories import make_event
from tests.leagues.api.caller import Caller

GATEWAY = f"{int.from_bytes(bytes([10, 0, 0, 1]), sys.byteorder):08X}"
LINUX = f"Iface\tDestination\tGateway\nwlan0\t00000000\t{GATEWAY}\t0003\nx\t0038A8C0\t00000000"
MACOS = "default link#22 UCSg utun4\ndefault 10.0.0.1 UGScg en0\ndefault fe80::%utun0 UGcIg utun0"
WINDOWS = "Aktive Routen:\r\n   0.0.0.0   0.0.0.0   10.0.0.1   10.0.0.5   35\r\n"


@pytest.fixture
def laptop(monkeypatch, settings, tmp_path):
    """Gives it these adapters and this routing table."""

    def fit(adapters, routes=""):
        found = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=24)])
            for name, ip in {"lo": "127.0.0.1", **adapters}.items()
        ]
        monkeypatch.setattr(networks.ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(networks, "_routing_table", lambda: routes)
        networks._likeliest_first.cache_clear()

    settings.KIBITZ_HOME, settings.LISTEN_HOST = tmp_path, "0.0.0.0"
    return fit


@pytest.mark.parametrize(
    ("wifi", "other", "routes"),
    [
        ("wlan0", "eth0", LINUX),
        ("en0", "en5", MACOS),
        ("Wi-Fi Adapter", "Ethernet Controller", WINDOWS),
        ("Hyper-V Virtual Ethernet Adapter #2", "Hyper-V Virtual Ethernet Adapter", WINDOWS),
        ("Wi-Fi Adapter", "VirtualBox Host-Only Ethernet Adapter", ""),
        ("en0", "bridge100", ""),
        ("wlan0", "docker0", ""),
        ("en0", "utun4", "default 192.168.56.9 UGScg utun4"),
    ],
)
def test_phones_are_sent_to_the_halls_network(laptop, wifi, other, routes):
    laptop({other: "192.168.56.1", wifi: "10.0.0.5"}, routes)
    assert [each.address for each in networks.networks()] == ["10.0.0.5", "192.168.56.1"]


def test_links_name_that_address_only_where_it_is_served(laptop, rf, settings):
    laptop({"wlan0": "10.0.0.5"})
    request = rf.get("/", HTTP_HOST="localhost:8000")
    assert addresses.shareable_url(request, "/t/") == "http://10.0.0.5:8000/t/"
    settings.LISTEN_HOST = "127.0.0.1"
    assert addresses.shareable_url(request, "/t/") == "http://localhost:8000/t/"
    settings.KIBITZ_URL = "https://scores.example.org"
    assert addresses.shareable_url(request, "/t/") == "https://scores.example.org/t/"


def test_a_directors_choice_holds_while_the_laptop_has_that_address(laptop, client, director):
    laptop({"wlan0": "10.0.0.5", "eth0": "192.168.7.2"}, LINUX)
    api, route = Caller(director), "clubs/club/address/"
    client.force_login(director)
    page = client.post("/admin/clubs/club/address/", {"address": "192.168.7.2"}, follow=True)
    assert "http://192.168.7.2:80/c/club/" in page.text
    assert api.get(route)["url"] == "http://192.168.7.2:80/"
    assert api.put(route, {"address": "10.9.9.9"}, status=409)["field"] == "address"
    laptop({"wlan0": "10.0.0.5"})
    make_event(director.memberships.get().club)
    home = client.get("/admin/clubs/club/", HTTP_HOST="localhost:8000")
    assert "QR codes lead to http://10.0.0.5:8000/" in home.text


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        (" HTTPS://Scores.Example.org:443/ ", "https://scores.example.org"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("", ""),
    ],
)
def test_the_public_address_is_read_as_browsers_send_it(given, origin):
    assert as_origin(given) == origin


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ("https://example.org/scores", "under a path"),
        ("https://example.org?club=1", "under a path"),
        ("https://straße.example", "xn--"),
        ("https://my_club.example", "hyphens"),
        ("https://example.org:eighty", "must look like"),
        ("https://ann@example.org", "must look like"),
        ("example.org", "must look like"),
    ],
)
def test_a_public_address_that_cannot_be_served_is_refused(given, advice):
    with pytest.raises(ImproperlyConfigured, match=advice):
        as_origin(given)
