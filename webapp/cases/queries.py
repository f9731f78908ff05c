from uuid import UUID

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery

from verification.evidence.answer import Candidate, Question
from webapp.cases.models import Answer, Case, Comparison, Review
from webapp.corpus import queries as corpus
from webapp.corpus.models import Author, Document
from webapp.jobs.models import Job
from webapp.jobs.queries import open_jobs
from webapp.teams.models import Team


def cases(team: Team) -> QuerySet[Case]:
    found = Case.objects.filter(team=team).select_related("assignee")
    return found.annotate(comparisons=Count("comparison")).order_by("-created_at")


def open_work(case: Case) -> QuerySet[Job]:
    return open_jobs(case.team).filter(Q(comparison__case=case) | Q(linking__case=case) | Q(upload__case=case))


def answers(team: Team) -> QuerySet[Answer]:
    related = ("comparison__case", "comparison__job", "comparison__model", "comparison__created_by", "author")
    latest = Review.objects.filter(comparison=OuterRef("comparison")).order_by("-created_at").values("verdict")[:1]
    found = Answer.objects.filter(comparison__team=team).select_related(*related).annotate(verdict=Subquery(latest))
    return found.defer("explanation", "comparison__model__validation").order_by(
        "-comparison__created_at", "rank", "name"
    )


def matrix(case: Case) -> tuple[list[Author], list[tuple[Document, list[Answer | None]]]]:
    """The candidates, and for each questioned document the latest answer about each."""
    candidates = list(case.candidates.order_by("name"))
    latest: dict[tuple[UUID, UUID], Answer] = {}
    for answer in (
        answers(case.team).filter(comparison__case=case).annotate(document=F("comparison__questioned__document"))
    ):
        latest.setdefault((answer.document, answer.author_id), answer)
    documents = corpus.listed(case.questioned.all())
    return candidates, [(each, [latest.get((each.pk, author.pk)) for author in candidates]) for each in documents]


def candidates_tried(comparison: Comparison) -> int:
    """Against this document, in all the case's comparisons: trying them one at a time is no safer."""
    same_text = Answer.objects.filter(
        comparison__case=comparison.case, comparison__questioned__document=comparison.questioned.document_id
    )
    return same_text.values("author").distinct().count()


def questions(comparison: Comparison) -> dict[Answer, Question]:
    """Made only of what was frozen when the comparison was requested."""
    return {
        answer: Question(
            Candidate.of((each.text for each in answer.known.all()), answer.name, answer.genres, answer.aliases),
            comparison.questioned.text,
            comparison.genre,
        )
        for answer in comparison.answer_set.order_by("name").prefetch_related("known")
    }
