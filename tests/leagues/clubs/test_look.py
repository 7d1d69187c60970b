import io
import json
import re
from xml.etree import ElementTree

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from PIL import Image

from games.decks import MARKS
from games.errors import Refusal
from leagues.accounts.services import tokens
from leagues.clubs import emblems
from leagues.clubs.services import save_look
from leagues.core.actors import COMMAND
from leagues.models import Club, Deck, Emblem
from leagues.templatetags.suits import suit_marks
from leagues.transfer.services.club_file.reading import read_club
from leagues.transfer.services.club_file.writing import write_club
from tests.factories import make_event

PAGE = "/admin/clubs/club/look/"
RED, BLUE, WHITE = (200, 0, 0), (0, 0, 200), (255, 255, 255)


def saved(picture, format="PNG", **more):
    file = io.BytesIO()
    picture.save(file, format, **more)
    return file.getvalue()


def red_over_blue(size=(300, 300)):
    picture = Image.new("RGB", size, RED)
    picture.paste(BLUE, (0, size[1] // 2, *size))
    return picture


def colours_at(data, *points):
    with Image.open(io.BytesIO(data)) as made:
        assert (made.format, made.size, made.info) == ("PNG", (192, 192), {})
        return [pytest.approx(made.convert("RGB").getpixel(each), abs=8) for each in points]


def upload(data):
    return SimpleUploadedFile("emblem.png", data)


@pytest.mark.parametrize(
    ("mode", "format"),
    [("RGB", "PNG"), ("P", "PNG"), ("RGB", "JPEG"), ("CMYK", "JPEG"), ("RGBA", "WEBP")],
)
def test_every_usual_kind_of_picture_becomes_a_small_square(mode, format):
    made = emblems.make_emblem(saved(red_over_blue().convert(mode), format))
    assert colours_at(made, (96, 20), (96, 170)) == [RED, BLUE]


def test_sixteen_bit_grey_stays_grey():
    made = emblems.make_emblem(saved(Image.new("I;16", (50, 50), 0x8080)))
    assert colours_at(made, (96, 96)) == [(128, 128, 128)]


def test_a_phones_large_photo_is_turned_upright_and_loses_its_notes():
    notes = Image.Exif()
    notes.update({0x0112: 6, 0x010F: "Made-up Phones"})
    made = emblems.make_emblem(saved(red_over_blue((6000, 4500)), "JPEG", exif=notes))
    assert colours_at(made, (50, 96), (140, 96)) == [BLUE, RED]
    assert b"Made-up" not in made


def test_a_cameras_faulty_notes_do_not_stop_it():
    notes = Image.Exif()
    notes.update({0x0112: 3, 0x010F: "Made-up Phones"})
    # The maker's name under the tag of the resolution, which is a number.
    faulty = notes.tobytes().replace(b"\x01\x0f", b"\x01\x1a")
    made = emblems.make_emblem(saved(red_over_blue(), "PNG", exif=faulty))
    assert colours_at(made, (96, 20)) == [BLUE]


def test_an_unusable_colour_profile_is_passed_over():
    made = emblems.make_emblem(saved(red_over_blue(), "JPEG", icc_profile=b"nonsense"))
    assert colours_at(made, (96, 20)) == [RED]


@pytest.mark.parametrize(("ink", "ground"), [((0, 0, 0), WHITE), (WHITE, emblems.DARK)])
def test_a_transparent_picture_is_trimmed_and_gets_a_ground_on_which_it_shows(ink, ground):
    picture = Image.new("RGBA", (900, 900))
    picture.paste((*ink, 255), (10, 10, 110, 110))
    assert colours_at(emblems.make_emblem(saved(picture)), (2, 2), (170, 170)) == [ground, ink]


def test_a_mere_line_is_a_picture_too():
    assert colours_at(emblems.make_emblem(saved(Image.new("RGB", (3000, 1), RED))), (9, 9)) == [RED]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not_a_picture"),
        (lambda: saved(red_over_blue(), "GIF"), "not_a_picture"),
        (lambda: saved(red_over_blue())[:300], "damaged_picture"),
        (lambda: saved(red_over_blue(), "JPEG")[:900], "damaged_picture"),
        (lambda: saved(Image.new("RGBA", (9, 9))), "empty_picture"),
        (lambda: saved(Image.new("1", (6000, 6000))), "too_many_pixels"),
        (lambda: bytes(26 * 2**20), "picture_too_large"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(data, code):
    with pytest.raises(Refusal) as refusal:
        emblems.make_emblem(data())
    assert refusal.value.message.code == code


def linked(client, page, name):
    (address,) = set(re.findall(f'"(/c/club/~{name}[^"]*)"', client.get(page).text))
    return client.get(address)


def test_cached_pages_follow_a_change_of_look(client, club, owner):
    night = make_event(club, names=2).get_absolute_url()
    pages = ["/c/club/", "/c/club/~seasons/", night, f"{night}embed/", f"{night}projector/"]
    for page in pages:
        assert "~look" not in (text := client.get(page).text) and "~emblem" not in text
    client.force_login(owner)
    seen = set()
    for colour in ("#7d1d2f", "#1f4788"):
        client.post(PAGE, {"colour": colour, "emblem": "tell-acorns", "description": "Fridays"})
        for page in pages:
            sheet = linked(client, page, "look")
            assert f"--accent: {colour};" in sheet.text and "immutable" in sheet["Cache-Control"]
            seen.add(sheet.request["QUERY_STRING"])
    assert len(seen) == 2
    assert linked(client, night, "emblem")["Content-Type"] == "image/svg+xml"


def test_only_the_current_address_is_kept_for_good(client, club):
    assert client.get("/c/club/~look.css?v=old")["Cache-Control"] == "no-cache"
    assert "#1f4788" in client.get("/c/club/~look.css", {"colour": "#1f4788"}).text
    assert client.get("/c/club/~look.css", {"colour": "red;}"}).status_code == 404
    assert client.get("/c/club/~emblem").status_code == 404


def test_a_picture_stays_until_something_else_is_chosen(client, club, owner):
    client.force_login(owner)
    form = {"colour": "#1d5b43", "description": ""}
    client.post(PAGE, form | {"emblem": "", "file": upload(saved(red_over_blue()))})
    client.post(PAGE, form | {"emblem": "picture", "description": "Fridays"})
    assert colours_at(linked(client, "/c/club/", "emblem").content, (96, 20)) == [RED]
    client.post(PAGE, form | {"emblem": "italian-cups"})
    assert not Emblem.objects.exists()
    assert linked(client, "/c/club/", "emblem")["Content-Type"] == "image/svg+xml"


def test_a_refused_picture_saves_nothing_and_keeps_what_was_typed(client, club, owner):
    client.force_login(owner)
    page = client.post(PAGE, {"colour": "#1f4788", "description": "Fridays", "file": upload(b"no")})
    assert "not a PNG, JPEG or WebP" in page.text and "Fridays</textarea>" in page.text
    assert Club.objects.values_list("colour", "description").get() == ("", "")


def test_the_api_sets_the_look(client, club, owner):
    headers = {"Authorization": f"Token {tokens.issue(owner)}"}

    def patch(**body):
        return client.patch("/api/v1/clubs/club/", body, "application/json", headers=headers)

    def put(data):
        body = encode_multipart(BOUNDARY, {"file": upload(data)})
        return client.put("/api/v1/clubs/club/emblem/", body, MULTIPART_CONTENT, headers=headers)

    assert patch(colour="red").json()["error"]["field"] == "colour"
    assert patch(suit_mark="../base").json()["error"]["field"] == "suit_mark"
    assert patch(colour="#ffff00", suit_mark="tell-bells").json()["colour"] == "#ffff00"
    assert put(b"").json()["error"]["code"] == "not_a_picture"
    address = put(saved(red_over_blue((900, 900)), compress_level=0)).json()["emblem"]
    assert client.get(address)["Content-Type"] == "image/png"
    assert client.delete("/api/v1/clubs/club/emblem/", headers=headers).status_code == 204
    assert patch(suit_mark="").json()["emblem"] is None


def test_the_look_moves_with_the_club_file(club):
    photo = Image.merge("RGB", [Image.effect_noise((300, 300), 60) for _ in range(3)])
    save_look(club, COMMAND, {"colour": "#7d1d2f", "suit_mark": "tell-bells"}, saved(photo))
    write_club(club, file := io.BytesIO())
    moved = read_club(file.getvalue(), COMMAND, "moved")
    assert (moved.colour, moved.suit_mark) == ("#7d1d2f", "tell-bells")
    before, after = (Image.open(io.BytesIO(each.picture)) for each in Emblem.objects.all())
    assert before.convert("RGB").tobytes() == after.convert("RGB").tobytes()

    content = json.loads(file.getvalue())
    for faulty in ("not base64", "bm8="):
        content["club"]["emblem"] = faulty
        with pytest.raises(Refusal, match="club emblem"):
            read_club(json.dumps(content).encode(), COMMAND, "faulty")
    assert Club.objects.count() == 2


def test_the_marks_follow_the_clubs_decks_or_else_the_game(club):
    event = make_event(club, "briscola")
    assert suit_marks(event) == suit_marks(event.rules.game) == suit_marks("italian")
    Deck.objects.create(club=club, pattern="french", size=52, back="red")
    assert suit_marks(event) == suit_marks("french")
    rows = [ElementTree.fromstring(suit_marks(pattern)) for pattern in MARKS]
    assert [(len(row), row.get("aria-hidden")) for row in rows] == [(4, "true")] * 3
    assert len({ElementTree.tostring(mark) for row in rows for mark in row}) == 12
