"""Saving a misread for a bug report."""

import pytest
from playwright.sync_api import expect

from companion.cli.main import main
from companion.devices.cameras.recent import RecentRecording
from companion.table.actions import FixDie
from companion.vision.frame import Frame
from tests.web.serving import PICTURES

OFFER = "Save this misread…"


def offer(phone):
    return expect(phone.page.get_by_role("button", name=OFFER))


def test_a_corrected_photo_is_saved_to_the_phone_alone_and_replays(serve, browse, tmp_path_factory, capsys):
    table = serve(recent=RecentRecording())
    table.start()
    phone = browse(table.url)
    phone.photograph(PICTURES / "six.jpg")
    phone.sees("Touch a die to change")
    phone.page.locator("dialog .slot").first.click()
    phone.enter([6])
    offer(phone).to_have_count(0)
    phone.confirm("Lock as Ann's roll")
    phone.press(OFFER)
    with phone.page.expect_download() as download:
        phone.confirm("Save")
    offer(phone).to_have_count(0)
    saved = tmp_path_factory.mktemp("downloads") / download.value.suggested_filename
    download.value.save_as(saved)
    assert not [path for path in table.folder.rglob("*") if path.suffix in (".jpg", ".zip")]
    assert main(["demo", str(saved), "--speed", "1000", "--web", "off"]) == 0
    *_, photo, correction = capsys.readouterr().out.splitlines()
    assert photo.endswith("reads 1 2 3 4 5 6.")
    assert correction.endswith("to “roll 2 3 4 5 6 6”.")


@pytest.mark.parametrize("size", ["small", "desktop"])
def test_the_offer_moves_nothing_and_can_be_declined_or_missed(serve, browse, size):
    late = [0]
    table = serve(camera=True, recent=RecentRecording(lambda: late[0]))
    table.start()
    table.throw_rendered()
    table.recent.frame(Frame(table.camera.picture, 0))
    phone, television = browse(table.url, size), browse(table.url + "#tv", "television")
    phone.shows(table)
    place = phone.page.locator(".turn").bounding_box()
    table.do(FixDie(0, 6))
    phone.check(OFFER, "offer")
    assert phone.page.locator(".turn").bounding_box() == place
    television.shows(table)
    offer(television).to_have_count(0)
    phone.press(OFFER)
    phone.check("nowhere else", "dialog")
    phone.confirm("No, thanks")
    offer(phone).to_have_count(0)
    table.do(FixDie(0, 6))
    phone.press(OFFER)
    late[0] = 61
    phone.press("Save")
    phone.sees("Too late")
