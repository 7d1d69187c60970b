"""From a picture as a phone or a designer saved it to a small square that shows on any page."""

import io
import struct
from contextlib import suppress

from PIL import Image, ImageChops, ImageCms, ImageOps, ImageStat, UnidentifiedImageError

from games.errors import Refusal
from games.messages import say

FORMATS = ("PNG", "JPEG", "WEBP")
MOST_MEGABYTES = 25
# Held in memory at once. A JPEG can have more, since it is read at an eighth of its width.
MOST_MEGAPIXELS = 25
ORIENTATION = 0x0112
SIDE = 192
MARGIN = 14
LIGHT, DARK = (255, 255, 255), (34, 33, 29)
NOT_A_PICTURE = say(
    "not_a_picture",
    "This is not a PNG, JPEG or WebP picture. Save it as one of those, and choose that.",
)
TOO_LARGE = say("picture_too_large", "A picture can have at most %(most)s MB.", most=MOST_MEGABYTES)


def check_size(size: int) -> None:
    if size > MOST_MEGABYTES * 2**20:
        raise Refusal(TOO_LARGE, "file")


def make_emblem(data: bytes) -> bytes:
    """A PNG of `SIDE` pixels with nothing else of the file in it, such as where it was taken."""
    check_size(len(data))
    picture = _read(data)
    if picture.getchannel("A").getextrema() == (255, 255):
        square = _centred(_fitted(picture, SIDE), _edge_colour(picture))
    else:
        square = _on_a_tile(picture)
    file = io.BytesIO()
    square.quantize().save(file, "PNG", optimize=True)
    return file.getvalue()


def _read(data: bytes) -> Image.Image:
    """Upright, in sRGB with transparency, and small enough to work on."""
    too_many = say(
        "too_many_pixels",
        "This picture has over %(most)s megapixels. Save a smaller copy, and choose that.",
        most=MOST_MEGAPIXELS,
    )
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as file:
            file.draft(None, (2 * SIDE, 2 * SIDE))
            if file.width * file.height > MOST_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            # Converting would clip 16-bit greys to white.
            shades = file.point(lambda grey: grey / 257) if file.mode == "I;16" else file
            picture = shades.convert("CMYK" if file.mode == "CMYK" else "RGBA")
    except UnidentifiedImageError as error:
        raise Refusal(NOT_A_PICTURE, "file") from error
    except Image.DecompressionBombError as error:
        raise Refusal(too_many, "file") from error
    except (OSError, SyntaxError, ValueError) as error:
        message = say("damaged_picture", "This picture is damaged, or it is cut short.")
        raise Refusal(message, "file") from error
    picture.thumbnail((6 * SIDE, 6 * SIDE))
    profile, picture = picture.info.get("icc_profile"), _upright(picture)
    if profile:
        # Browsers, too, pass over a profile that they cannot use.
        with suppress(ImageCms.PyCMSError):
            mode, usual = (
                "RGBA" if picture.mode == "RGBA" else "RGB",
                ImageCms.createProfile("sRGB"),
            )
            converted = ImageCms.profileToProfile(
                picture, io.BytesIO(profile), usual, outputMode=mode
            )
            picture = converted or picture
    return picture.convert("RGBA")


def _upright(picture: Image.Image) -> Image.Image:
    """Pillow gets the orientation alone, since it fails on odd values in a camera's other notes."""
    notes = Image.Exif()
    with suppress(KeyError, SyntaxError, ValueError, struct.error):
        notes[ORIENTATION] = picture.getexif()[ORIENTATION]
    bare = Image.frombytes(picture.mode, picture.size, picture.tobytes())
    if notes.get(ORIENTATION) in range(2, 9):
        bare.info["exif"] = notes.tobytes()
    return ImageOps.exif_transpose(bare)


def _edge_colour(picture: Image.Image) -> tuple[int, ...]:
    """What an oblong picture is filled out with, so that nothing has to be cut off."""
    rim = Image.new("L", picture.size, 255)
    rim.paste(0, (1, 1, picture.width - 1, picture.height - 1))
    return tuple(ImageStat.Stat(picture, rim).median[:3])


def _on_a_tile(picture: Image.Image) -> Image.Image:
    """On white, or on black if it is drawn in white. Empty margins go."""
    box = picture.getbbox()
    if box is None:
        raise Refusal(say("empty_picture", "This picture is wholly transparent."), "file")
    drawn = _fitted(picture.crop(box), SIDE - 2 * MARGIN)
    shape = drawn.getchannel("A")
    on_white = ImageChops.multiply(drawn.convert("L").point(lambda grey: 255 * (grey < 215)), shape)
    shows = ImageStat.Stat(on_white).sum[0] > 0.1 * ImageStat.Stat(shape).sum[0]
    return _centred(drawn, LIGHT if shows else DARK)


def _fitted(picture: Image.Image, side: int) -> Image.Image:
    width, height = (max(round(each * side / max(picture.size)), 1) for each in picture.size)
    return picture.resize((width, height), Image.Resampling.LANCZOS)


def _centred(picture: Image.Image, ground: tuple[int, ...]) -> Image.Image:
    tile = Image.new("RGB", (SIDE, SIDE), ground)
    tile.paste(picture, ((SIDE - picture.width) // 2, (SIDE - picture.height) // 2), picture)
    return tile
