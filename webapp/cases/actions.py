from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from itertools import count

from django.db import transaction

from verification.errors import InputError
from verification.evidence import answer as evidence
from verification.text import language
from webapp.audit import actions as audit
from webapp.cases.models import Answer, Case, Comparison
from webapp.corpus import actions as corpus
from webapp.corpus import queries as documents
from webapp.corpus.models import Author, Document
from webapp.jobs import actions as jobs
from webapp.jobs.models import Job, Queue
from webapp.lab.models import Model
from webapp.lab.queries import default_model, names_in
from webapp.teams.models import Team, User


@dataclass(frozen=True)
class Method:
    """A chosen model, or none. If `automatic`, the default model of a population that matches the case."""

    model: Model | None = None
    automatic: bool = False

    def model_for(self, questioned: Document) -> Model | None:
        if not self.automatic:
            return self.model
        assert questioned.current
        spoken = language.detect(questioned.current.text)
        population = documents.matching_population(questioned.team, questioned.genre, spoken)
        return default_model(population) if population else None


@transaction.atomic
def open_case(by: User | None, team: Team, title: str, reference: str = "", notes: str = "") -> Case:
    _check_reference(team, reference)
    taken = team.case_set.filter
    free = (each for number in count(team.case_set.count() + 1) if not taken(reference=(each := f"C-{number}")))
    case = Case.objects.create(created_by=by, team=team, title=title, reference=reference or next(free), notes=notes)
    audit.record(by, "case.opened", case, title=title)
    return case


@transaction.atomic
def edit_case(by: User, case: Case, title: str, reference: str, notes: str) -> Case:
    if reference != case.reference:
        _check_reference(case.team, reference)
    audit.change(by, "case.edited", case, title=title, reference=reference or case.reference, notes=notes)
    return case


def _check_reference(team: Team, reference: str) -> None:
    if team.case_set.filter(reference=reference).exists():
        raise InputError(f"There is already a case with the reference {reference}.")


@transaction.atomic
def add_questioned(by: User | None, case: Case, originals: Sequence[corpus.Original], genre: str) -> list[Document]:
    added = corpus.store(by, case.team, originals, genre, None, beside=case.questioned.all())
    attach(by, case, added)
    return added


def attach(by: User | None, case: Case, questioned: Sequence[Document]) -> None:
    case.questioned.add(*questioned)
    audit.record(by, "case.documents_added", case, documents=[each.pk for each in questioned])


@transaction.atomic
def compare(
    by: User | None, case: Case, questioned: Iterable[Document], candidates: Iterable[Author], method: Method
) -> list[Comparison]:
    """One comparison for each questioned document, against all the candidates."""
    known = {author: list(documents.known([author])) for author in candidates}
    if lacking := [author.name for author, own in known.items() if not own]:
        raise InputError(f"These candidates have no known documents: {', '.join(lacking)}.")
    case.candidates.add(*known)
    return [_request(by, case, document, known, method.model_for(document)) for document in questioned]


def _request(
    by: User | None, case: Case, questioned: Document, known: Mapping[Author, list[Document]], model: Model | None
) -> Comparison:
    assert questioned.current
    comparison = Comparison(
        created_by=by,
        team=case.team,
        case=case,
        questioned=questioned.current,
        title=questioned.title,
        genre=questioned.genre,
        model=model,
        candidate_count=len(known),
    )
    title, url = f"Comparing {comparison}", comparison.get_absolute_url()
    comparison.job = jobs.enqueue(by, case.team, Queue.COMPARE, "compare", title, url, model.job if model else None)
    comparison.save()
    names = names_in(model) if model else {}
    for author, own in known.items():
        # Other genres are used only where there is nothing of the questioned document's own.
        used = [document for document in own if document.genre == questioned.genre] or own
        aliases = [
            pk for pk, name in names.items() if pk == str(author.pk) or name.casefold() == author.name.casefold()
        ]
        genres = sorted({document.genre for document in used})
        answer = Answer.objects.create(
            comparison=comparison, author=author, name=author.name, genres=genres, aliases=aliases
        )
        answer.known.add(*(document.current for document in used if document.current))
    audit.record(by, "comparison.requested", comparison, candidates=[author.name for author in known])
    return comparison


@transaction.atomic
def quick_compare(
    by: User,
    team: Team,
    known: Sequence[corpus.Original],
    known_genre: str,
    questioned: Sequence[corpus.Original],
    questioned_genre: str,
    method: Method,
) -> Comparison:
    """Makes its own case and author, to be named later."""
    case = open_case(by, team, "Quick comparison")
    author = nameless_author(by, case)
    corpus.add_known(by, author, known, known_genre)
    return compare(by, case, add_questioned(by, case, questioned, questioned_genre), [author], method)[0]


def nameless_author(by: User | None, case: Case) -> Author:
    names = (f"Author of {case}{f' ({number})' * (number > 1)}" for number in count(1))
    return corpus.enrol(by, case.team, next(name for name in names if not documents.author_named(case.team, name)))


def conclude(job: Job, comparison: Comparison, results: Mapping[Answer, evidence.Answer]) -> None:
    lead = evidence.Lead.of(list(results.values()))
    probabilities = lead.probabilities if len(results) > 1 else None
    with jobs.finishing(job):
        for place, (answer, result) in enumerate(results.items()):
            answer.result, answer.finding = result.model_dump(mode="json", exclude={"explanation"}), result.finding
            answer.explanation = result.explanation and result.explanation.model_dump(mode="json")
            answer.log10_lr = None if result.kind == "declined" else result.log10_lr
            answer.rank = lead.order.index(place) + 1
            answer.probability = probabilities[place] if probabilities else None
            answer.save()
        if probabilities:
            comparison.none_of_these, comparison.prior = lead.none_of_these, lead.prior
        comparison.engine = version("penmark")
        comparison.save()
        audit.record(None, "comparison.answered", comparison, log10_lrs=[answer.log10_lr for answer in results])
