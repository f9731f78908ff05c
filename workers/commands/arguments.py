"""The site commands' arguments. Django is not started until one of them runs."""

from argparse import REMAINDER, _SubParsersAction
from typing import Any


def add_to(commands: "_SubParsersAction[Any]") -> None:
    up = commands.add_parser("up", help="Migrate, then run the site and its workers until stopped.")
    up.add_argument("--port", type=int, default=8000, metavar="N", help="on this machine only (default: 8000)")
    up.set_defaults(run="workers.commands.up:run")

    demo = commands.add_parser("demo", help="Create the demo team and case DEMO-1, without a server.")
    demo.set_defaults(run="workers.commands.demo:run")

    django = commands.add_parser("django", help="Run one of Django's own commands, such as changepassword.")
    django.add_argument("arguments", nargs=REMAINDER)
    django.set_defaults(run="workers.commands.site:django_command")
