"""The trials of the simulated Pi. Started by run.sh."""

import argparse
import os
import random
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from companion.games.turns import describe
from companion.table.actions import Press
from tests.simulated_pi.machine import DATA, Pi
from tests.simulated_pi.twin import (
    BUTTON,
    BUZZER,
    LED,
    MILLISECONDS,
    NO_CAMERA,
    SETTINGS,
    stored_games,
    twin_of,
)
from tests.simulated_pi.wifi import wifi

CUTS = 10  # on each of two cards
PLAY = f"cd /; runuser -u dice-companion -- /opt/dice-companion/current/bin/companion play --data {DATA}"
LCD = "st7789-320x240"
# By the second of the film at which the dice lie still: what a tap then scores.
FILM = {3.7: ["roll 2 3 4 5 6 6"], 9.6: ["keep 6 6", "roll 1 2 4 6"], 15.2: ["keep 6", "roll 1 5 6"]}


def moves_of(log):
    return [describe(line) for line in log.lines]


def stored_moves(pi):
    with stored_games(pi) as store:
        return moves_of(store.resume(store.current()))


def start_game(pi):
    """From the menu, by the button."""
    pi.use_settings(NO_CAMERA)
    with twin_of(pi) as twin:
        twin.wait_until_shown()
        twin.pick("Thirty", "Start")


def film(work):
    with Pi(work, "film").with_new_card() as pi:
        start_game(pi)
        assert "/dev/gpiochip15" in pi.run("ls -l /proc/$(systemctl show -P MainPID dice-companion)/fd")
        pi.run("echo 0 >/run/film-until")
        pi.use_settings(SETTINGS)
        scored = []
        for second, moves in FILM.items():
            pi.run(f"echo {second} >/run/film-until")
            pi.wait_for("the LED to say that a roll is ready", lambda: pi.is_high(LED))
            pi.run("sleep 1")  # the panel follows, and a tap acts only on what it shows
            pi.picture().save(pi.folder / f"film-{second}.png")
            pi.press(BUTTON, MILLISECONDS[Press.TAP])
            pi.wait_for("the LED to go out", lambda: not pi.is_high(LED))
            scored += moves
            assert stored_moves(pi) == scored
            pi.wait_for(
                "a beep that leaves its pin low", lambda: 1 in pi.levels(BUZZER) and not pi.is_high(BUZZER)
            )
            pi.levels(BUZZER).clear()
        doctor = pi.run("companion doctor")
        assert "reads 1 5 6" in doctor and "No fault found" in doctor, doctor


def lcd(work):
    """Also with a mistake in the settings, and ending with Shut down."""
    with Pi(work, "lcd").with_new_card() as pi:
        pi.use_settings(f'{NO_CAMERA}panel.model = "{LCD}"\npanel.rotate = 45')
        mistake = "panel.rotate is 45, but must be one of 0, 90, 180, 270 (the nearest is 0)"
        with twin_of(pi, model=LCD, mistake=mistake) as twin:
            twin.wait_until_shown()
            pi.picture(LCD).save(pi.folder / "lcd.png")
            twin.press(Press.HOLD)
            twin.pick("Shut down")
        pi.press(BUTTON, MILLISECONDS[Press.HOLD], wait=False)
        pi.wait_for("it to switch off", lambda: pi.process.poll() is not None)
        assert pi.process.returncode == 0 and "Power down" in pi.console.read_text()


def cuts(work, card):
    """At each boot the game must be at the step that the panel showed when the power went."""
    rng, allowed = random.Random(card), [[]]
    for number in range(CUTS + 1):
        pi = Pi(work, card)
        with pi if number else pi.with_new_card():
            if number == 0:
                pi.run("systemctl stop dice-companion")
                pi.run(f"{PLAY} thirty --players Ann,Bo --script /dev/null")
                pi.use_settings(NO_CAMERA)
            pi.wait_for_game()
            with twin_of(pi) as twin:
                found = moves_of(twin.table.view.log)
                assert found in allowed, f"found {found}, and not one of {allowed}"
                twin.wait_until_shown()
                if number:
                    step = "shown" if len(allowed) == 1 else "kept" if found == allowed[-1] else "dropped"
                    print(
                        f"ok: {card}, cut {number}: {len(found)} moves; the last step was {step}", flush=True
                    )
                if number < CUTS:
                    allowed = cut_at_next_step(twin, rng, in_the_write=number % 3 == 2)


def cut_at_next_step(twin, rng, in_the_write):
    """Returns the games that the next boot may find. A step that was never shown may be lost."""
    before = moves_of(twin.table.view.log)
    go_to_next_step(twin, rng)
    if in_the_write:
        twin.pi.run("sync")  # so that the next write is the game's
    twin.press(Press.HOLD, wait=False)
    twin.pi.wait_for_write() if in_the_write else twin.wait_until_shown()
    twin.pi.cut_power()
    after = moves_of(twin.table.view.log)
    assert len(after) > len(before)
    return [after] if twin.is_shown() else [before, after]


def go_to_next_step(twin, rng):
    """Enters dice by hand, up to the hold that makes a move."""
    game = twin.table.view.log.game
    twin.press(Press.HOLD)
    twin.pick("Enter a roll" if game.dice_due else "Pick keepers")
    for _ in range(game.dice_due - 1):
        twin.pick(rng.choice("112"))


PARTS = {name: partial(cuts, card=name) for name in ("cuts-a", "cuts-b")}
PARTS |= {"film": film, "wifi": wifi, "lcd": lcd}


def passes(name, work):
    began = time.monotonic()
    try:
        PARTS[name](work)
    except Exception:
        print(f"FAILED: {name}\n{traceback.format_exc()}", flush=True)
        return False
    print(f"ok: {name} ({time.monotonic() - began:.0f} s)", flush=True)
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--guests", type=int, default=os.cpu_count(), help="how many run at once")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    (args.work / "trial").mkdir(exist_ok=True)
    with ProcessPoolExecutor(args.guests) as pool:
        if not all(list(pool.map(partial(passes, work=args.work), args.parts or PARTS))):
            sys.exit(f"Some failed. Pictures of the panel are in {args.work / 'trial'}.")
    print("All passed.")


if __name__ == "__main__":
    main()
