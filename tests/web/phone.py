"""The page in Chromium, worked as a player would: by what its controls are called."""

import os
import re
import shutil
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.web.serving import PATIENCE

QUIET = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update")
SIZES = {
    "phone": {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True},
    "small": {"viewport": {"width": 375, "height": 553}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "television": {"viewport": {"width": 1920, "height": 1080}},
}
SCREENSHOTS = os.environ.get("COMPANION_SCREENSHOTS")  # a folder, to keep a picture of every checked screen
FLAWS = """() => {
  const { scrollWidth, clientWidth } = document.documentElement;
  const flaws = scrollWidth > clientWidth ? ["scrolls sideways"] : [];
  for (const card of document.querySelectorAll(".card")) {
    const { top, bottom } = card.getBoundingClientRect();
    const offScreen = card.closest("[data-screen=tv]") && (top < 0 || bottom > innerHeight);
    const spills = card.scrollWidth > card.clientWidth || card.scrollHeight > card.clientHeight;
    if (offScreen || spills) flaws.push(`does not fit: ${card.textContent}`);
  }
  for (const control of document.querySelectorAll("button, a, input:not([hidden]), select")) {
    const box = control.getBoundingClientRect();
    const named = control.ariaLabel || control.textContent.trim() || control.labels?.length;
    const cut = box.width && (box.left < 0 || box.right > innerWidth + 1) && !control.closest(".picture");
    if (cut || !named) flaws.push(`${cut ? "cut off" : "no name"}: ${control.outerHTML}`);
  }
  return flaws;
}"""

expect.set_options(timeout=1000 * PATIENCE)


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def launch_chromium():
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)) as browser,
    ):
        yield browser


class Phone:
    def __init__(self, context, name):
        self.page = context.new_page()
        self.page.set_default_timeout(1000 * PATIENCE)
        self.page.emulate_media(reduced_motion="reduce")
        self.faults = []
        self._name = name
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note)

    def _note(self, message):
        if re.search("Content.Security.Policy|Trusted|<svg>|attribute", message.text):
            self.faults.append(message.text)

    @property
    def front(self):
        """The dialog if one is open, else the page."""
        dialog = self.page.get_by_role("dialog")
        return dialog if dialog.count() else self.page

    def press(self, name):
        self.front.get_by_role("button", name=name, exact=isinstance(name, str)).first.click()

    def confirm(self, name):
        """Press a dialog's button, and wait until the table has taken it."""
        self.press(name)
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def go(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()

    def sees(self, text):
        found = self.page.locator("#top, #screen, dialog[open], .notice").get_by_text(text)
        expect(found.locator("visible=true").first).to_be_visible()

    def headline(self, text):
        expect(self.page.get_by_role("heading", level=1)).to_have_text(text)

    def enter(self, faces):
        """On the keypad of the dialog that is open."""
        for face in faces:
            self.page.get_by_role("group", name="Faces").get_by_role("button", name=str(face)).click()

    def roll(self, *faces):
        self.press("Enter")
        self.enter(faces)
        self.confirm("Lock this roll")

    def touch(self, *faces):
        hand = self.page.get_by_role("group", name="The roll")
        for face in faces:
            hand.get_by_role("button", name=str(face), exact=True, pressed=False).first.click()

    def photograph(self, files, control="Photo"):
        with self.page.expect_file_chooser() as chooser:
            self.press(control)
        chooser.value.set_files(files)

    def menu(self, table, item):
        self.shows(table)
        expect(self.page.get_by_role("dialog")).to_have_count(0)
        self.press("More")
        self.press(item)

    def shows(self, table):
        """Wait for the table's present view, or a later one."""
        now = table.settle().revision
        since = re.compile(f"^({'|'.join(map(str, range(now, now + 50)))})$")
        expect(self.page.locator(".play")).to_have_attribute("data-revision", since)

    def check(self, words, screen):
        """Once these words show, nothing is cut off or nameless."""
        self.sees(words)
        expect(self.page.locator(".picture.blank")).to_have_count(0)
        if SCREENSHOTS:
            name = re.sub(r"\W+", "-", f"{self._name} {screen}".lower()).removeprefix("test_")
            self.page.screenshot(path=Path(SCREENSHOTS, f"{name}.png"))
        assert self.page.evaluate(FLAWS) == [], screen
