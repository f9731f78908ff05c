from typing import Any

from django import forms

from webapp.cases.forms import MethodForm, QuestionedField
from webapp.cases.models import Case
from webapp.corpus import queries as corpus
from webapp.corpus.fields import AuthorsField, GenreField, offer
from webapp.corpus.models import Author, Document


class TimelineForm(MethodForm):
    genre = GenreField(
        help_text="Messages of one genre are followed, since a change of genre looks like one of writer."
    )
    field_order = ["genre", "method"]
    offers_trained = False

    def __init__(self, author: Author, **kwargs: Any) -> None:
        super().__init__(author.team, initial=corpus.last_genre(author.document_set.all()), **kwargs)


class LinkingForm(MethodForm):
    questioned = QuestionedField(
        Document.objects.none(), label="Questioned documents", widget=forms.CheckboxSelectMultiple, required=False
    )
    accounts = AuthorsField(required=False, help_text="Enrolled authors, each with all their documents as one.")
    field_order = ["questioned", "accounts", "method"]

    def __init__(self, case: Case, **kwargs: Any) -> None:
        questioned = corpus.listed(case.questioned.filter(archived=False))
        super().__init__(case.team, initial={"questioned": questioned}, **kwargs)
        offer(self, "questioned", questioned)
        offer(self, "accounts", corpus.with_documents(case.team))
