"""Reads within a team that the caller has already been admitted to."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from django.db.models import Count, Q, QuerySet, Sum

from verification.genres import GENRES
from verification.text import passages
from verification.text.language import Language
from webapp.corpus.models import Author, Document, Population, Version
from webapp.jobs.models import State
from webapp.teams.models import Team


def authors(team: Team) -> QuerySet[Author]:
    in_use = Q(document__archived=False)
    return (
        Author.objects.filter(team=team)
        .annotate(documents=Count("document", filter=in_use))
        .annotate(words=Sum("document__current__words", filter=in_use, default=0))
        .order_by("name")
    )


def enrolled(team: Team) -> QuerySet[Author]:
    return authors(team).filter(enrolled=True)


def with_documents(team: Team) -> QuerySet[Author]:
    return enrolled(team).filter(
        archived=False, pk__in=Document.objects.filter(team=team, archived=False).values("author")
    )


def author_named(team: Team, name: str) -> Author | None:
    # Compared here, because SQLite knows letter case only in ASCII.
    names = Author.objects.filter(team=team, enrolled=True).values_list("pk", "name")
    found = next((pk for pk, other in names if other.casefold() == name.casefold()), None)
    return Author.objects.get(pk=found) if found else None


def listed(documents: QuerySet[Document]) -> QuerySet[Document]:
    """With their lengths and without their texts."""
    return documents.select_related("current").defer("current__text").order_by("archived", "title", "created_at")


def known(authors: Iterable[Author]) -> QuerySet[Document]:
    return listed(Document.objects.filter(author__in=authors, archived=False))


def words_by_genre(authors: Iterable[Author]) -> dict[UUID, list[tuple[str, int]]]:
    amounts = defaultdict(list)
    totals = known(authors).order_by("genre").values_list("author", "genre").annotate(Sum("current__words"))
    for author, genre, words in totals:
        amounts[author].append((GENRES[genre], words))
    return amounts


def as_documents(versions: QuerySet[Version]) -> list[passages.Document]:
    """For the engine. Authors go by id, since names change and need not be unique."""
    rows = versions.values_list("text", "document__author", "document")
    return [passages.Document(text, str(author), str(document)) for text, author, document in rows]


def populations(team: Team) -> QuerySet[Population]:
    """The newest version of each."""
    return Population.objects.filter(team=team, next=None).order_by("-created_at")


def usable_populations(team: Team) -> QuerySet[Population]:
    states = [State.WAITING, State.RUNNING, State.DONE]
    return populations(team).filter(model__job__state__in=states, model__erased=False).distinct()


def matching_population(team: Team, genre: str, language: Language) -> Population | None:
    """The one with most authors, among those of this genre and language."""
    candidates = usable_populations(team).filter(genre=genre).order_by("-author_count", "-created_at")
    return next((each for each in candidates if genre == "code" or language.admits(each.language)), None)


def last_genre(documents: QuerySet[Document]) -> dict[str, str]:
    """A form's initial values: more text is usually of the same genre as the last."""
    last = documents.order_by("created_at").last()
    return {"genre": last.genre} if last else {}


def of_genre(documents: list[Document], genre: str) -> list[Document]:
    """Other genres are used only where there is nothing of this one."""
    return [each for each in documents if each.genre == genre] or documents
