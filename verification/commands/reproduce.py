"""`penmark reproduce`: it needs no home, no database and no server."""

import hashlib
from argparse import Namespace

from verification.bundles.reproduction import reproduce
from verification.commands.progress import ProgressBar
from verification.errors import InputError
from verification.text.showing import one_line

_MOST_NAMED = 20


def run(options: Namespace) -> None:
    with options.bundle.open("rb") as file, ProgressBar() as bar:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
        try:
            outcome = reproduce(file, bar)
        except InputError as error:
            raise InputError(one_line(f"{options.bundle}: {error}")) from None
    lines = [f"Bundle SHA-256: {sha256}"]
    if manifest := outcome.manifest:
        lines += [f"Case {manifest.reference}: {manifest.title}", f"Audit log: {manifest.log_head}"]
        lines += [
            f"Not in the bundle: exhibit {label}, {each.name}. {each.withheld}"
            for label, each in manifest.exhibits.items()
            if not each.file
        ]
        lines += [
            f"No answer: comparison {number}, {candidate.name} ({'erased' if each.state == 'done' else each.state})."
            for number, each in enumerate(manifest.comparisons, 1)
            for candidate in each.candidates
            if not candidate.answer
        ]
    lines += [f"Agrees: {path}. {sentence}".strip() for path, sentence in outcome.agreed]
    print("\n".join(map(one_line, lines)))
    if faults := outcome.faults:
        more = f" And {len(faults) - _MOST_NAMED:,} more." * (len(faults) > _MOST_NAMED)
        raise InputError(one_line(f"{options.bundle}: {' '.join(faults[:_MOST_NAMED])}{more}"))
    print(f"Reproduced. Files whose hashes agree: {outcome.files:,}. Answers that agree: {len(outcome.agreed):,}.")
