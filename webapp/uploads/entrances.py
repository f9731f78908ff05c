"""The forms that take texts. Plain prose that was pasted is stored at once, and the rest is read and previewed."""

from collections.abc import Iterable

from webapp.cases import actions as cases
from webapp.cases import comparison_actions
from webapp.cases.models import Case, Comparison
from webapp.corpus import actions as corpus
from webapp.corpus import population_actions
from webapp.corpus.fields import Dropped
from webapp.corpus.models import Author, Population
from webapp.corpus.shelving import Provenance
from webapp.teams.models import Team, User
from webapp.uploads.actions import begin
from webapp.uploads.models import Upload


def anything(by: User, team: Team, upload: Dropped, genre: str, provenance: Provenance) -> Upload:
    return begin(by, team, {"": (upload.files, genre)}, provenance=provenance)


def add_known(by: User, author: Author, upload: Dropped, genre: str, provenance: Provenance) -> Author | Upload:
    if originals := upload.prose(genre):
        corpus.add_known(by, author, originals, genre, provenance)
        return author
    return begin(by, author.team, {"": (upload.files, genre)}, author=author, provenance=provenance)


def add_questioned(by: User, case: Case, upload: Dropped, genre: str, provenance: Provenance) -> Case | Upload:
    if originals := upload.prose(genre):
        cases.add_questioned(by, case, originals, genre, provenance)
        return case
    return begin(by, case.team, {"": (upload.files, genre)}, case=case, provenance=provenance)


def build_population(
    by: User, team: Team, previous: Population | None, name: str, genre: str, authors: Iterable[Author], upload: Dropped
) -> Population | Upload:
    if not upload:
        return population_actions.build(by, team, previous, name, genre, authors)
    form = {"name": name, "authors": [str(each.pk) for each in authors], "previous": previous and str(previous.pk)}
    return begin(by, team, {"": (upload.files, genre)}, population=form)


def quick_compare(
    by: User,
    team: Team,
    known: Dropped,
    known_genre: str,
    questioned: Dropped,
    questioned_genre: str,
    method: comparison_actions.Method,
) -> Comparison | Upload:
    """Plain text files need no preview here, so that an answer takes one press."""
    own, asked = known.prose(known_genre, files_too=True), questioned.prose(questioned_genre, files_too=True)
    if own and len(asked) == 1:
        return comparison_actions.quick_compare(by, team, own, known_genre, asked, questioned_genre, method)
    parts = {"known": (known.files, known_genre), "questioned": (questioned.files, questioned_genre)}
    return begin(by, team, parts, quick={"model": method.model and str(method.model.pk), "automatic": method.automatic})
