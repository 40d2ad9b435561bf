"""The ``companion`` command: picks a subcommand and turns errors into one line."""

import argparse
import difflib
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn

from companion.errors import CompanionError


class Subcommand(NamedTuple):
    summary: str
    examples: tuple[str, ...]  # of its arguments


# Each is a module of this package, with HELP, add_arguments and run.
COMMANDS = {
    "play": Subcommand(
        "play a game",
        ("thirty --players Ann,Bo,Cy", "scouting --players Ann --computer easy --rule rows=4 --camera none"),
    ),
    "demo": Subcommand("watch a game being read and scored, with no hardware", ("scouting --speed 2",)),
    "read": Subcommand(
        "read the dice in pictures", ("roll.jpg --draw marked", "roll.jpg --at-least 4 --symbol 6")
    ),
    "watch": Subcommand("print each roll that a camera or a video sees", ("0", "throws.mp4 --json")),
    "odds": Subcommand(
        "give each player's chance to win", ("thirty --scores 12,20", "scouting --advance 01200/10030")
    ),
    "history": Subcommand("list past games, or show one turn by turn", ("--limit 5", "3")),
    "stats": Subcommand("show wins, averages and whether the dice are fair", ("--json",)),
    "export": Subcommand("write games as CSV or JSON", ("--output games.csv", "3 4 --json")),
    "doctor": Subcommand("check the device, and say what to mend", ("--camera 0",)),
    "bench": Subcommand("measure speed and memory on this machine", ("reader tracker",)),
}
INTERRUPTED = 130  # the shell's exit status for Ctrl-C


class _Parser(argparse.ArgumentParser):
    examples: Sequence[str] = ()

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {_one_line(message)} (see {self.prog} --help)\n")

    def format_help(self) -> str:
        examples = "".join(f"  {self.prog} {example}\n" for example in self.examples)
        return f"{super().format_help()}\nexamples:\n{examples}"


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any) -> None:
        from importlib.metadata import version  # slow to import

        print(version("dice-companion"))
        parser.exit()


def parser_for(name: str) -> argparse.ArgumentParser:
    """Only the command that was named is loaded, which keeps start-up quick on a Pi."""
    module = importlib.import_module(f"companion.cli.{name}")
    parser = _Parser(prog=f"companion {name}", description=module.HELP)
    parser.examples = COMMANDS[name].examples
    module.add_arguments(parser)
    parser.set_defaults(run=module.run)
    return parser


def _overview(argv: Sequence[str]) -> NoReturn:
    """For a command line that does not begin with a command."""
    listed = "".join(f"\n  {name:9}{command.summary}" for name, command in COMMANDS.items())
    parser = _Parser(
        prog="companion",
        usage="companion COMMAND [ARGUMENTS]",
        description=f"Reads real dice and referees the game.\n\ncommands:{listed}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.examples = ("demo", f"play {COMMANDS['play'].examples[0]}", "play --help")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    if not argv or argv[0] == "help":
        (parser_for(argv[1]) if argv[1:] and argv[1] in COMMANDS else parser).print_help()
        parser.exit()
    parser.parse_known_args(argv[:1])
    close = difflib.get_close_matches(argv[0].lower(), COMMANDS, n=1)
    hint = f"did you mean {close[0]}?" if close else f"begin with one of {', '.join(COMMANDS)}"
    parser.error(f"{argv[0]!r} is not a command: {hint}")


def _one_line(text: str) -> str:
    """A file's name may hold line ends, or codes that would steer the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot show must not end a game.
        sys.stdout.reconfigure(errors="backslashreplace")
        if sys.platform == "win32" and not sys.stdout.isatty():
            # Else a file or a pipe gets a code page that loses names, and CSV gets doubled line ends.
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    if not argv or argv[0] not in COMMANDS:
        _overview(argv)
    try:
        args = parser_for(argv[0]).parse_intermixed_args(argv[1:])
        status = args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader has gone, as ``| head`` does
        _drop_output()
        return 1
    except (CompanionError, OSError) as error:
        print(f"companion: {_one_line(str(error))}", file=sys.stderr)
        try:
            sys.stdout.flush()
        except OSError:
            _drop_output()
        return 1
    return status


def _drop_output() -> None:
    """Else Python complains again while flushing at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
