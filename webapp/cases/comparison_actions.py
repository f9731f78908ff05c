from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version

from django.db import transaction

from verification.errors import InputError
from verification.evidence import answer as evidence
from verification.text import language
from webapp.audit import actions as audit
from webapp.cases.actions import add_questioned, nameless_author, open_case
from webapp.cases.models import Answer, Case, Comparison, Review
from webapp.corpus import actions as corpus
from webapp.corpus import queries as documents
from webapp.corpus.models import Author, Document
from webapp.jobs import actions as jobs
from webapp.jobs.models import Job, Queue, State
from webapp.lab.models import Model
from webapp.lab.queries import aliases, default_model, names_in
from webapp.teams.models import Team, User


@dataclass(frozen=True)
class Method:
    """A chosen model, or none. If `automatic`, the default model of a population that matches the case."""

    model: Model | None = None
    automatic: bool = False

    def model_for(self, questioned: Document) -> Model | None:
        if self.model and self.model.erased:
            raise InputError(f"The model {self.model} has been erased.")
        if not self.automatic:
            return self.model
        assert questioned.current
        spoken = language.detect(questioned.current.text)
        population = documents.matching_population(questioned.team, questioned.genre, spoken)
        return default_model(population) if population else None


@transaction.atomic
def compare(
    by: User | None, case: Case, questioned: Iterable[Document], candidates: Iterable[Author], method: Method
) -> list[Comparison]:
    """One comparison for each questioned document, against all the candidates."""
    case.hold_open()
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
        used = documents.of_genre(own, questioned.genre)
        genres = sorted({document.genre for document in used})
        answer = Answer.objects.create(
            comparison=comparison, author=author, name=author.name, genres=genres, aliases=aliases(author, names)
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


@transaction.atomic
def run_again(by: User, earlier: Comparison) -> Comparison:
    """The same question, with the documents as they stand today and the newest version of its population."""
    document, model = earlier.questioned.document, earlier.model
    candidates = Author.objects.filter(answer__comparison=earlier)
    if not candidates:
        raise InputError("Its candidates have been erased.")
    if archived := [document.title] * document.archived + [each.name for each in candidates if each.archived]:
        raise InputError(f"What is archived is left out of new work: {', '.join(archived)}.")
    if population := model and model.population:
        while hasattr(population, "next"):
            population = population.next
        model = default_model(population)
    method = Method(model) if model and not model.erased else Method(automatic=True)
    (again,) = compare(by, earlier.case, [document], candidates, method)
    again.earlier = earlier
    again.save(update_fields=["earlier"])
    return again


@transaction.atomic
def review(by: User, comparison: Comparison, verdict: str, reason: str) -> Review:
    comparison.case.hold_open()
    if comparison.created_by == by:
        raise InputError("Nobody reviews their own comparison. Ask another investigator.")
    if comparison.job.state != State.DONE:
        raise InputError("Only a comparison that has been answered can be reviewed.")
    made = Review.objects.create(
        created_by=by, team=comparison.team, comparison=comparison, verdict=verdict, reason=reason
    )
    audit.record(by, f"comparison.{verdict}", comparison, reason=reason)
    return made


def conclude(job: Job, comparison: Comparison, results: Mapping[Answer, evidence.Answer]) -> None:
    lead = evidence.Lead.of(list(results.values()))
    with jobs.finishing(job):
        for place, (answer, result) in enumerate(results.items()):
            answer.result, answer.finding = result.model_dump(mode="json", exclude={"explanation"}), result.finding
            answer.explanation = result.explanation and result.explanation.model_dump(mode="json")
            answer.log10_lr = None if result.kind == "declined" else result.log10_lr
            answer.rank, answer.probability = lead.standing(place)
            answer.save()
        if lead.probabilities and len(results) > 1:
            comparison.none_of_these, comparison.prior = lead.none_of_these, lead.prior
        comparison.engine = version("penmark")
        comparison.save()
        audit.record(None, "comparison.answered", comparison, log10_lrs=[answer.log10_lr for answer in results])
