import json
import os
import sys
from argparse import Namespace
from typing import Any

from verification.commands import evidence
from verification.errors import InputError
from verification.intake.reading import Entry, Reading
from verification.intake.records import pieces
from verification.intake.source import on_disk

_encode = json.JSONEncoder(ensure_ascii=False).encode


def run(options: Namespace) -> None:
    with Reading() as reading:
        for path in options.files:
            reading.add(on_disk(path), evidence.choices(options, options.genre, options.dates))
        if not reading.files:
            causes = "\npenmark: ".join(map(evidence.cause, reading.refusals))
            raise InputError(causes or f"{options.files[0]}: there is no text here")
        evidence.warn(reading.refusals)
        try:
            if not sum(_write(entry, options.exclusions) for entry in reading.entries()):
                print("penmark: nothing here was typed by its sender. --exclusions shows what went", file=sys.stderr)
            sys.stdout.flush()
        except BrokenPipeError:
            # As under `head`. Python would complain again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _write(entry: Entry, exclusions: bool) -> bool:
    record = entry.record
    text = record.text if record.genre == "code" else record.text.strip()
    if not text and not exclusions:
        return False
    line: dict[str, Any] = {"author": record.author, "date": record.date, "text": text}
    line |= {"file": entry.path, "place": record.place}
    if exclusions:
        cut = pieces(record.whole, record.exclusions)
        line["exclusions"] = [{"reason": reason, "text": piece} for piece, reason in cut if reason]
    # JSON allows these inside a string, but many programs would end the line at them.
    encoded = _encode(line).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")
    sys.stdout.buffer.write(f"{encoded}\n".encode())
    return True
