#!/usr/bin/env python3
"""Penmark: calibrated answers to "did this person write this?"."""

import argparse
import sys
from importlib.metadata import version
from pkgutil import resolve_name
from typing import NoReturn

from verification.commands import arguments as batch
from verification.errors import InputError
from workers.commands import arguments as site


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see `{self.prog} --help`)\n")


def main() -> None:
    parser = Parser(prog="penmark", description=__doc__)
    parser.add_argument("--version", action="version", version=f"penmark {version('penmark')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    site.add_to(commands)
    batch.add_to(commands)
    options = parser.parse_args()
    try:
        resolve_name(options.run)(options)
    except InputError as error:
        sys.exit(f"penmark: {error}")
    except OSError as error:
        sys.exit(f"penmark: {error.filename}: {error.strerror}" if error.filename else f"penmark: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
