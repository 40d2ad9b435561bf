"""Who may see and change the game: the code that pairs a phone, and the pass that the phone then keeps."""

import hmac
import json
import logging
import math
import os
import secrets
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from companion.errors import CompanionError

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # without those that a small display confuses: 0 O 1 I L
CODE_LENGTH = 6
GUESS_WINDOW = 60.0  # seconds
GUESSES_EACH = 5  # wrong codes in a window from one address: enough for slips of the thumb
GUESSES_IN_ALL = 30  # from all addresses together: trying every code at this rate takes over 50 years
KEY_FILE = "phones.json"
KEY_VERSION = 1
KEY_BYTES = 32

logger = logging.getLogger(__name__)


class WrongCode(CompanionError):
    """That is not the code on the display."""


class TooManyGuesses(CompanionError):
    def __init__(self, seconds: int) -> None:
        super().__init__(f"too many wrong codes: try again in {seconds} seconds")
        self.seconds = seconds


class Door:
    """The code is new at every start. Passes are signed with a stored key, so they outlast a restart."""

    def __init__(self, data_folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        self._key = _stored_key(data_folder / KEY_FILE)
        self._clock = clock
        self._guesses: deque[tuple[float, str]] = deque()

    def pair(self, code: str, peer: str) -> str:
        """A pass, for the right code. While a peer must wait, the right code is refused too."""
        self._check_guesses(peer)
        if not _same("".join(code.upper().replace("-", " ").split()), self.code):
            self._guesses.append((self._clock(), peer))
            raise WrongCode("that is not the code on the display")
        return self._signed(secrets.token_hex(8))

    def admits(self, shown: str) -> bool:
        return shown.isascii() and _same(shown, self._signed(shown.partition(".")[0]))

    def _signed(self, serial: str) -> str:
        return f"{serial}.{hmac.new(self._key, serial.encode(), 'sha256').hexdigest()}"

    def _check_guesses(self, peer: str) -> None:
        now = self._clock()
        while self._guesses and now - self._guesses[0][0] >= GUESS_WINDOW:
            self._guesses.popleft()
        own = [guess for guess in self._guesses if guess[1] == peer]
        for guesses, most in ((own, GUESSES_EACH), (self._guesses, GUESSES_IN_ALL)):
            if len(guesses) >= most:
                raise TooManyGuesses(math.ceil(guesses[0][0] + GUESS_WINDOW - now))


def _same(given: str, right: str) -> bool:
    return given.isascii() and hmac.compare_digest(given, right)


def _stored_key(path: Path) -> bytes:
    try:
        stored = json.loads(path.read_text())
        if stored["version"] == KEY_VERSION and len(key := bytes.fromhex(stored["key"])) == KEY_BYTES:
            return key
    except (OSError, ValueError, KeyError, TypeError):
        pass  # without its key a phone only has to pair again
    key = secrets.token_bytes(KEY_BYTES)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            json.dump({"version": KEY_VERSION, "key": key.hex()}, file)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        logger.warning("phones must pair again after a restart: cannot write %s: %s", path, error.strerror)
    return key
