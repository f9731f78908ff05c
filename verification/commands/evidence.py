"""What the command line says of evidence files, and how it asks for what is missing."""

import sys
from argparse import Namespace
from collections.abc import Iterable

from verification.intake.records import Refusal
from verification.intake.source import Choices

_REMEDIES = {
    "order": "Give --dates day-first or --dates month-first",
    "columns": "Name them with --text-column, --author-column and --date-column, or give `none` for the last two",
}


def choices(options: Namespace, genre: str | None, order: str | None) -> Choices:
    given = {role: getattr(options, f"{role}_column", None) for role in ("text", "author", "date")}
    return Choices(genre, order, {role: "" if name == "none" else name for role, name in given.items() if name})


def warn(refusals: Iterable[Refusal]) -> None:
    for refusal in refusals:
        print(f"penmark: left out {cause(refusal)}", file=sys.stderr)


def cause(refusal: Refusal) -> str:
    remedy = _REMEDIES.get(refusal.needs.get("choice", ""))
    return " ".join(f"{refusal}{f'. {remedy}' if remedy else ''}".splitlines())
