from collections.abc import Sequence
from itertools import count

from django.db import transaction

from verification.errors import InputError
from webapp.audit import actions as audit
from webapp.cases import queries
from webapp.cases.models import Case, Note, Status
from webapp.corpus import actions as corpus
from webapp.corpus import queries as documents
from webapp.corpus.models import Author, Document
from webapp.corpus.shelving import NOT_GIVEN, Provenance
from webapp.teams.models import Role, Team, User
from webapp.teams.queries import teams_of


@transaction.atomic
def open_case(by: User | None, team: Team, title: str, reference: str = "", assignee: User | None = None) -> Case:
    _check_reference(team, reference)
    # Counted in the log too, so that a new case never takes the reference of an erased one.
    opened = max(team.case_set.count(), team.entry_set.filter(action="case.opened").count())
    free = (each for number in count(opened + 1) if not team.case_set.filter(reference=(each := f"C-{number}")))
    case = Case.objects.create(
        created_by=by, team=team, title=title, reference=reference or next(free), assignee=assignee
    )
    audit.record(by, "case.opened", case, title=title, assignee=assignee and assignee.name)
    return case


@transaction.atomic
def edit_case(by: User, case: Case, title: str, reference: str, assignee: User | None) -> Case:
    case.hold_open()
    if reference != case.reference:
        _check_reference(case.team, reference)
    audit.change(by, "case.edited", case, title=title, reference=reference or case.reference, assignee=assignee)
    return case


def _check_reference(team: Team, reference: str) -> None:
    if team.case_set.filter(reference=reference).exists():
        raise InputError(f"There is already a case with the reference {reference}.")


@transaction.atomic
def set_status(by: User, case: Case, status: str) -> Case:
    if Case.objects.select_for_update().get(pk=case.pk).is_closed:
        if status != Status.CLOSED and not teams_of(by, Role.OWNER).filter(pk=case.team_id).exists():
            raise InputError("Only an owner can reopen a closed case.")
    elif status == Status.CLOSED and (job := queries.open_work(case).first()):
        raise InputError(f"“{job}” has not ended. Wait for it or cancel it, then close the case.")
    audit.change(by, "case.status_changed", case, status=status)
    return case


@transaction.atomic
def add_note(by: User | None, case: Case, text: str) -> Note:
    case.hold_open()
    note = Note.objects.create(created_by=by, team=case.team, case=case, text=text)
    audit.record(by, "note.added", note, text=text)
    return note


@transaction.atomic
def add_questioned(
    by: User | None, case: Case, originals: Sequence[corpus.Original], genre: str, provenance: Provenance = NOT_GIVEN
) -> list[Document]:
    case.hold_open()
    added = corpus.store(by, case.team, originals, genre, None, case.questioned.all(), provenance)
    attach(by, case, added)
    return added


def attach(by: User | None, case: Case, questioned: Sequence[Document]) -> None:
    case.hold_open()
    case.questioned.add(*questioned)
    audit.record(by, "case.documents_added", case, documents=[each.pk for each in questioned])


def nameless_author(by: User | None, case: Case) -> Author:
    names = (f"Author of {case}{f' ({number})' * (number > 1)}" for number in count(1))
    return corpus.enrol(by, case.team, next(name for name in names if not documents.author_named(case.team, name)))
