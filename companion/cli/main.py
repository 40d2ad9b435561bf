"""The ``companion`` command: picks a subcommand and turns errors into one line."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from companion.errors import CompanionError

COMMANDS = ("play", "demo", "read", "watch", "odds", "history", "stats", "export", "doctor", "bench")
INTERRUPTED = 130  # the shell's exit status for Ctrl-C


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    parser = _Parser(prog="companion", description="Reads real dice and referees the game.")
    parser.add_argument("--version", action="version", version=version("dice-companion"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    # Loading only the command that was named keeps start-up quick on a Pi.
    for name in argv[:1] if argv and argv[0] in COMMANDS else COMMANDS:
        module = importlib.import_module(f"companion.cli.{name}")
        command = commands.add_parser(name, help=module.HELP, description=module.HELP)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot show must not end a game.
        sys.stdout.reconfigure(errors="backslashreplace")
    args = _parser(argv).parse_args(argv)
    try:
        status = args.run(args)
        sys.stdout.flush()
    except CompanionError as error:
        print(f"companion: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone (``| head``); Python would complain again while flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status
