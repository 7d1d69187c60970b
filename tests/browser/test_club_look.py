import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.helpers import log_in, scrolls_sideways, serious_faults

pytestmark = pytest.mark.slow
BLUE = "rgb(31, 71, 136)"


def test_an_owner_sees_the_look_before_saving_and_visitors_after(club, owner, phone):
    log_in(phone, owner)
    phone.goto("/admin/clubs/club/look/")
    preview = phone.locator(".look-preview")
    phone.get_by_role("button", name="Blue").click()
    expect(preview.locator(".band")).to_have_css("background-color", BLUE)
    phone.get_by_role("radio", name="Acorns").check()
    expect(preview.locator("svg")).to_be_visible()
    Image.new("RGB", (400, 300), "gold").save(file := io.BytesIO(), "JPEG")
    picture = {"name": "ours.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}
    phone.get_by_label("Or upload a picture").set_input_files(picture)
    expect(preview.locator("img")).to_have_js_property("naturalWidth", 400)
    assert (scrolls_sideways(phone), serious_faults(phone)) == (False, [])
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_text("look is saved")).to_be_visible()
    phone.goto("/c/club/")
    expect(phone.locator(".masthead")).to_have_css("background-color", BLUE)
    expect(phone.locator(".masthead img")).to_have_js_property("naturalWidth", 192)
