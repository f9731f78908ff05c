"""The site commands' arguments. Django is not started until one of them runs."""

from argparse import REMAINDER, _SubParsersAction
from pathlib import Path
from typing import Any


def add_to(commands: _SubParsersAction[Any]) -> None:
    up = commands.add_parser("up", help="Migrate, then run the site and its workers until stopped.")
    up.add_argument("--port", type=int, default=8000, metavar="N", help="on this machine only (default: 8000)")
    up.set_defaults(run="workers.commands.up:run")

    demo = commands.add_parser("demo", help="Create the demo team and case DEMO-1, without a server.")
    demo.set_defaults(run="workers.commands.demo:run")

    export = commands.add_parser("export", help="Write a case's bundle, which `penmark reproduce` runs again.")
    export.add_argument("case", metavar="CASE", help="its reference, such as DEMO-1, or its id")
    export.add_argument("--out", type=Path, required=True, metavar="F.zip")
    export.set_defaults(run="workers.commands.export:run")

    reset = commands.add_parser("reset-password", help="Print a link with which a person sets a new password.")
    reset.add_argument("email", metavar="E-MAIL")
    reset.add_argument("--forget-authenticator", action="store_true", help="if their phone and its codes are lost")
    reset.set_defaults(run="workers.commands.reset_password:run")

    django = commands.add_parser("django", help="Run one of Django's own commands, such as shell.")
    django.add_argument("arguments", nargs=REMAINDER)
    django.set_defaults(run="workers.commands.site:django_command")
