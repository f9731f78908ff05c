import json
import os
import sys
from argparse import Namespace

from verification.commands import evidence
from verification.errors import InputError
from verification.intake.reading import Reading
from verification.intake.records import pieces
from verification.intake.source import on_disk


def run(options: Namespace) -> None:
    with Reading() as reading:
        for path in options.files:
            reading.add(on_disk(path), evidence.choices(options, options.genre, options.dates))
        causes = [evidence.cause(refusal) for refusal in reading.refusals]
        if not reading.files:
            raise InputError("\npenmark: ".join(causes) or f"{options.files[0]}: there is no text here")
        for cause in causes:
            print(f"penmark: left out {cause}", file=sys.stderr)
        try:
            _write(reading, options.exclusions)
        except BrokenPipeError:
            # As under `head`. Python would complain again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _write(reading: Reading, exclusions: bool) -> None:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    for entry in reading.entries():
        record = entry.record
        text = record.text if record.genre == "code" else record.text.strip()
        if not text and not exclusions:
            continue
        line = {"author": record.author, "date": record.date, "text": text, "file": entry.path, "place": record.place}
        if exclusions:
            cut = pieces(record.whole, record.exclusions)
            line["exclusions"] = [{"reason": reason, "text": piece} for piece, reason in cut if reason]  # type: ignore[assignment]
        # JSON allows these inside a string, but many programs would end the line at them.
        encoded = encode(line).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")
        sys.stdout.buffer.write(f"{encoded}\n".encode(errors="backslashreplace"))
    sys.stdout.buffer.flush()
