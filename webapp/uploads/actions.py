from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django.db import transaction

from verification.errors import InputError
from verification.intake.source import File
from webapp.audit import actions as audit
from webapp.jobs import actions as jobs
from webapp.jobs.models import Queue
from webapp.teams.models import Team, User
from webapp.uploads import staging
from webapp.uploads.models import Upload


def begin(by: User, team: Team, parts: Mapping[str, tuple[Sequence[File], str]], **purpose: Any) -> Upload:
    """Keep the files and have them read. `parts` gives each part's files and genre."""
    listed = [(part, file) for part, (files, _) in parts.items() for file in files]
    tops = list(dict.fromkeys(file.path.partition("/")[0] for _, file in listed))
    upload = Upload(
        created_by=by,
        team=team,
        title=tops[0][:120] + f" and {len(tops) - 1:,} more" * (len(tops) > 1),
        files=[{"path": file.path, "size": file.size, "part": part} for part, file in listed],
        genres={part: genre for part, (_, genre) in parts.items()},
        **purpose,
    )
    if upload.case:
        with transaction.atomic():
            upload.case.hold_open()
    try:
        # Before the transaction, which would keep everyone else from writing for as long as this takes.
        staging.save(upload, [file for _, file in listed])
    except OSError as error:
        raise InputError(f"The files could not be saved: {error.strerror}.") from None
    with transaction.atomic():
        _start(by, upload, "read", "Reading")
        audit.record(by, "upload.begun", upload, files=len(listed))
    return upload


def _start(by: User, upload: Upload, task: str, doing: str) -> None:
    upload.job = jobs.enqueue(by, upload.team, Queue.PREPARE, task, f"{doing} {upload}", upload.get_absolute_url())
    upload.save()


def _idle(upload: Upload) -> Upload:
    upload = Upload.objects.select_for_update().get(pk=upload.pk)
    if upload.is_closed:
        raise InputError("This upload has been stored or discarded already.")
    if upload.job and upload.job.is_open:
        raise InputError("This upload is being worked on. Wait for that to end, or cancel it.")
    return upload


@transaction.atomic
def read_again(by: User, upload: Upload, files: Sequence[tuple[int, str]] = (), **choices: Any) -> Upload:
    """With these choices for these files, each given by its exhibit's number and its path."""
    upload = _idle(upload)
    answers = upload.answered
    answers |= {file: answers.get(file, {}) | choices for file in files}
    upload.answers, upload.preview = [[*file, given] for file, given in answers.items()], None
    _start(by, upload, "read", "Reading")
    said = {name: f"{len(value):,} characters" if name == "transcription" else value for name, value in choices.items()}
    audit.record(by, "upload.answered", upload, files=[path for _, path in files], **said)
    return upload


@transaction.atomic
def confirm(by: User, upload: Upload, plan: dict[str, Any]) -> Upload:
    seen, upload = upload.job_id, _idle(upload)
    if upload.job_id != seen:
        raise InputError("The files have been read again since. Reload the page, and look at the new preview.")
    upload.plan = plan
    _start(by, upload, "store", "Storing")
    audit.record(by, "upload.confirmed", upload, senders=plan["senders"])
    return upload


@transaction.atomic
def discard(by: User, upload: Upload) -> Upload:
    upload = _idle(upload)
    close(upload, discarded=True)
    audit.record(by, "upload.discarded", upload)
    return upload


def close(upload: Upload, **outcome: Any) -> None:
    """Nothing stays of what was not stored: the preview and the answers hold text too."""
    Upload.objects.filter(pk=upload.pk).update(preview=None, answers=[], **outcome)
    transaction.on_commit(partial(staging.clear, upload))
