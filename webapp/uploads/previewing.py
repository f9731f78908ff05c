"""The job that reads an upload, and says what is in it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from verification.intake.grouping import Repeats
from verification.intake.reading import Entry, Reading
from verification.intake.senders import Sender
from verification.monitor import Monitor
from webapp import files
from webapp.corpus.models import Exhibit
from webapp.jobs import actions as jobs
from webapp.jobs.models import Job
from webapp.uploads import staging
from webapp.uploads.models import Upload

# The senders that get a row of their own. The rest are dealt with together.
ROWS = 200
MOST_LISTED = 1000


def distinct(
    upload: Upload, reading: Reading, monitor: Monitor, stage: str, repeated: Counter[tuple[str, str]]
) -> Iterator[tuple[str, Entry]]:
    """Each entry with its part. What an earlier file had too is only counted, by the two files' paths."""
    repeats = Repeats()
    for done, entry in enumerate(reading.entries(by_date=True)):
        if not done % 500:
            monitor.progress(stage, done, reading.records)
        part = upload.files[entry.exhibit]["part"]
        if earlier := repeats.earlier(entry, part):
            repeated[entry.path, earlier] += bool(entry.record.text.strip())
        else:
            yield part, entry


def preview(job: Job, monitor: Monitor) -> None:
    upload, repeated = job.upload, Counter[tuple[str, str]]()
    parts: dict[str, dict[str, Sender]] = {part: {} for part in upload.genres}
    with staging.read(upload, upload.genres, monitor) as reading:
        for part, entry in distinct(upload, reading, monitor, "Counting words", repeated):
            if entry.sender not in parts[part]:
                parts[part][entry.sender] = Sender(entry.sender)
            parts[part][entry.sender].count(entry)
    found = {
        "parts": {part: _listed(senders) for part, senders in parts.items()},
        "files": reading.files,
        "passed_over": reading.passed_over,
        "refused": len(reading.refusals),
        # Those that can be put right come first.
        "refusals": [asdict(each) for each in sorted(reading.refusals, key=lambda each: not each.needs)[:MOST_LISTED]],
        "repeated": [[*paths, count] for paths, count in repeated.most_common(MOST_LISTED) if count],
        "familiar": _familiar(upload)[:MOST_LISTED],
    }
    with jobs.finishing(job):
        Upload.objects.filter(pk=upload.pk).update(preview=found)


def _listed(senders: dict[str, Sender]) -> list[dict[str, Any]]:
    # Notices belong to nobody.
    people = [each for each in senders.values() if each.words or each.stated or not each.messaging]
    people.sort(key=lambda each: (-each.words, each.name))
    return [asdict(each) | ({} if place < ROWS else {"sample": ""}) for place, each in enumerate(people)]


def _familiar(upload: Upload) -> list[dict[str, str]]:
    """The files that the team has already, byte for byte."""
    found = []
    for file in staging.files(upload):
        with file.open() as stream:
            same = (
                Exhibit.objects.filter(team=upload.team, sha256=files.digest(stream), erased=False)
                .order_by("created_at")
                .first()
            )
        if same:
            found.append({"path": file.path, "name": same.name, "day": same.created_at.date().isoformat()})
    return found
