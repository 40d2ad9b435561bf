"""Plays a game in real Firefox and WebKit: ``make test-browsers``.

The page is opened by this machine's name. Browsers trust only ``localhost`` and loopback numbers, so they
treat it as a phone treats the Pi: as plain HTTP.
"""

import asyncio
import base64
import json
import socket
import sys
import tempfile
from pathlib import Path

from companion.web.address import as_ip, machine_name
from tests.web.drivers import Firefox, WebKit
from tests.web.phone import FLAWS, SCREENSHOTS
from tests.web.serving import PATIENCE, PICTURES, Served

NOTE_FAULTS = """(window.faults = [], ["error", "unhandledrejection", "securitypolicyviolation"].forEach(
  (kind) => addEventListener(kind, (event) =>
    faults.push(`${kind}: ${event.message ?? event.reason ?? event.blockedURI}`))))"""
# The middle of the control with this name, once a touch there would reach it.
FIND = """((name) => {
  const front = document.querySelector("dialog[open]") ?? document;
  const control = [...front.querySelectorAll("button, a")].find(
    (one) => (one.getAttribute("aria-label") ?? one.textContent) === name
      && !one.matches(":disabled, [aria-disabled=true], [aria-pressed=true]"));
  if (!control) return null;
  control.scrollIntoView({ block: "center" });
  const { x, y, width, height } = control.getBoundingClientRect();
  const middle = [Math.round(x + width / 2), Math.round(y + height / 2)];
  return control.contains(document.elementFromPoint(...middle)) ? middle : null;
})"""
FILL = """((selector, value) => {
  const field = document.querySelector(selector);
  if (!field) return false;
  field.value = value;
  field.dispatchEvent(new Event(field.matches("select") ? "change" : "input"));
  return true;
})"""
CHOOSE_PHOTO = """((id, data) => {
  const photo = document.getElementById(id);
  const chosen = new DataTransfer();
  chosen.items.add(new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], "roll.jpg"));
  photo.files = chosen.files;
  return photo.dispatchEvent(new Event("change"));
})"""


class Player:
    def __init__(self, browser):
        self.browser = browser

    async def until(self, function, *arguments):
        expression = f"{function}({', '.join(map(json.dumps, arguments))})"
        for _ in range(10 * PATIENCE):
            if found := await self.browser.evaluate(expression):
                return found
            await asyncio.sleep(0.1)
        shown = await self.browser.evaluate("document.body.innerText")
        raise AssertionError(f"waited in vain for {arguments or function} on: {shown}")

    async def press(self, *names):
        for name in names:
            await self.browser.click(*await self.until(FIND, name))

    async def sees(self, words):
        await self.until("((words) => document.body.innerText.includes(words))", words)
        assert await self.browser.evaluate(f"({FLAWS})()") == [], words
        if SCREENSHOTS:
            name = f"{type(self.browser).__name__}-{'-'.join(words.split()[:2])}.png".lower()
            Path(SCREENSHOTS, name).write_bytes(base64.b64decode(await self.browser.screenshot()))


async def play(browser, table, host):
    player = Player(browser)
    await browser.open(f"http://{host}:{table.port}/")
    await browser.evaluate(NOTE_FAULTS)
    assert not await browser.evaluate("isSecureContext || 'wakeLock' in navigator")
    await player.until(FILL, ".code", table.server.invitation.code)
    await player.press("Join", "New game")
    for seat, name in enumerate(("Ann", "Bo"), 1):
        await player.until(FILL, f"[aria-label='Name of player {seat}']", name)
    await player.until(FILL, "[type=number]", "10")
    await player.press("Start Thirty", "Enter the roll", *"665234", "Lock this roll")
    await player.sees("Ann: set aside")
    await player.press(
        "6", "6", "5", "Set aside 5 6 6", "Enter the roll", *"654", "Lock this roll", "Keep all"
    )
    await player.press("Enter the roll", *"111111", "Lock this roll")
    await player.sees("Ann missed Bo")
    await player.until("(() => awake.currentTime > 0 && !awake.paused)")
    assert await browser.evaluate("awake.muted") == isinstance(browser, Firefox)
    six = base64.b64encode((PICTURES / "six.jpg").read_bytes()).decode()
    await player.until(CHOOSE_PHOTO, "photo", six)
    await player.sees("Photo of Bo's roll")
    await player.press("Lock as Bo's roll", "Keep all", "More", "Enter the turn's result")
    await player.until(FILL, "dialog select", "19")
    await player.press("Score it")
    await player.sees("Bo wins")
    assert table.game.scores == (11, 9)
    await player.press("Count")
    await player.sees("Roll for 4+")
    await player.until(CHOOSE_PHOTO, "count-photo", six)
    await player.sees("Total 21")
    await player.press("3+")
    await player.sees("4 of 6 on 3+")
    await player.until("(() => document.querySelector('.picture img').naturalWidth > 0)")
    await player.press("Stop counting", "History")
    await player.sees("Are the dice fair?")
    assert await browser.evaluate("faults") == []


async def main():
    host = machine_name()
    address = socket.gethostbyname(host)
    if not as_ip(address).is_loopback:
        sys.exit(f"this machine's name, {host}, must lead to loopback, as it does in Debian's /etc/hosts")
    for kind in (Firefox, WebKit):
        with tempfile.TemporaryDirectory() as folder:
            table = Served(Path(folder), camera=False, coded=True, host=address)
            try:
                async with kind.start(host) as browser:
                    await play(browser, table, host)
            finally:
                table.close()
        print(f"{kind.__name__} played a game over plain HTTP")


if __name__ == "__main__":
    asyncio.run(main())
