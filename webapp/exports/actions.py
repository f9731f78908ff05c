import io
from typing import IO

from django.db import transaction

from verification.errors import InputError
from webapp import files
from webapp.audit import actions as audit
from webapp.audit.queries import last_change
from webapp.cases.models import Case
from webapp.exports.models import Export
from webapp.jobs import actions as jobs
from webapp.jobs.models import Queue, State
from webapp.teams.models import User


@transaction.atomic
def request(by: User, case: Case, kind: str) -> Export:
    basis = last_change(case.team)
    same = case.export_set.filter(kind=kind, created_by=by, basis=basis)
    if export := same.exclude(job__state__in=[State.FAILED, State.CANCELLED]).first():
        return export
    export = Export(created_by=by, team=case.team, case=case, kind=kind, basis=basis)
    export.job = jobs.enqueue(by, case.team, Queue.PREPARE, kind, str(export), export.get_absolute_url())
    export.save()
    audit.record(by, f"{kind}.requested", export)
    return export


def keep(export: Export, stream: IO[bytes]) -> None:
    export.size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    # So that an erasure meanwhile, which ends the job, leaves no file behind.
    with jobs.writing(export.job):
        pass
    export.sha256 = files.save(export.team_id, stream)
    with jobs.finishing(export.job):
        export.save()
        audit.record(export.created_by, f"{export.kind}.exported", export, sha256=export.sha256)


def download(by: User, export: Export) -> IO[bytes]:
    if not export.sha256:
        raise InputError(f"This {export.kind} has not been made. {export.job.error}".strip())
    stream = files.checked(export.team_id, export.sha256)
    audit.record(by, f"{export.kind}.downloaded", export, sha256=export.sha256)
    return stream
