"""What the command line says of evidence files, and how it asks for what is missing."""

import sys
from argparse import Namespace
from collections.abc import Iterable

from verification.intake.records import Refusal
from verification.intake.source import Choices

_REMEDIES = {
    "order": "Give --dates day-first or --dates month-first",
    "columns": "Give --text-column, --author-column or --date-column a header, a number or `none`. "
    "If those are no headers, add --no-header",
}


def choices(options: Namespace, genre: str | None, order: str | None) -> Choices:
    given = {role: getattr(options, f"{role}_column") for role in ("text", "author", "date")}
    columns = {role: "" if name == "none" else name for role, name in given.items() if name}
    return Choices(genre, order, columns, options.no_header)


def warn(refusals: Iterable[Refusal]) -> None:
    for refusal in refusals:
        print(f"penmark: left out {cause(refusal)}", file=sys.stderr)


def cause(refusal: Refusal) -> str:
    remedy = _REMEDIES.get(refusal.needs.get("choice", ""))
    return " ".join(f"{refusal}{f'. {remedy}' if remedy else ''}".splitlines())
