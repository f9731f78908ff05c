from typing import Any

from django import forms

from verification.evidence.answer import Candidate, Question
from verification.evidence.checks import Checker, Declined
from verification.text.showing import apart
from webapp.cases.comparison_actions import Method
from webapp.cases.models import Case, Status, Verdict
from webapp.corpus import queries as corpus
from webapp.corpus.fields import AuthorsField, GenreField, TextsField, offer
from webapp.corpus.models import NAME_LENGTH, Document
from webapp.lab import queries as lab
from webapp.teams.models import Team, User
from webapp.teams.queries import investigators


class CaseForm(forms.Form):
    title = forms.CharField(max_length=NAME_LENGTH)
    reference = forms.CharField(
        max_length=40, required=False, help_text="Your own file number. Left empty, one is made."
    )
    assignee = forms.ModelChoiceField(User.objects.none(), required=False, empty_label="Nobody")

    def __init__(self, team: Team, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        offer(self, "assignee", investigators(team))


class StatusForm(forms.Form):
    status = forms.ChoiceField(choices=Status.choices)


class NoteForm(forms.Form):
    text = forms.CharField(max_length=20_000, label="New note", widget=forms.Textarea({"rows": 2, "dir": "auto"}))


class ReviewForm(forms.Form):
    verdict = forms.ChoiceField(
        choices={Verdict.APPROVED: "Approve", Verdict.RETURNED: "Return"}, widget=forms.RadioSelect
    )
    reason = forms.CharField(
        max_length=20_000,
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
        help_text="What you checked, or what must be put right. It is printed in the report.",
    )


class MethodForm(forms.Form):
    method = forms.ChoiceField(
        label="Population or model",
        help_text="A population is other people's writing of the same kind. It shows what is ordinary.",
    )
    offers_trained = True

    def __init__(self, team: Team, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        populations = {lab.default_model(each): each for each in corpus.usable_populations(team)}
        trained = list(lab.trained_models(team)) if self.offers_trained else []
        self.methods = {"automatic": Method(automatic=True), "none": Method()}
        self.methods |= {str(model.pk): Method(model) for model in (*populations, *trained)}
        groups = {
            "Fusion, with a population": {str(m.pk): f"{p.name} ({p.genre})" for m, p in populations.items()},
            "Models trained in the Lab": {str(model.pk): f"{model.name} ({model.kind})" for model in trained},
        }
        self.fields["method"].choices = {  # type: ignore[attr-defined]
            "automatic": "Automatic: a population of the same genre and language, if there is one",
            "none": "No population: screening only",
            **{title: options for title, options in groups.items() if options},
        }

    def clean_method(self) -> Method:
        return self.methods[self.cleaned_data["method"]]


class QuickForm(MethodForm):
    known = TextsField("files that this person wrote", "Known text", label="Known text")
    known_genre = GenreField(label="Genre of the known text")
    questioned = TextsField("the file in question", "Questioned text", label="Questioned text")
    questioned_genre = GenreField(label="Genre of the questioned text")

    def clean(self) -> dict[str, Any]:
        """What would be declined is said here, where it can be put right before a case is made of it."""
        data = self.cleaned_data
        if self.errors:
            return data
        known, questioned = (
            [each.record.text for each in data[side].prose(data[f"{side}_genre"], files_too=True)]
            for side in ("known", "questioned")
        )
        if len(questioned) > 1:
            self.add_error("questioned", "Give one text here, pasted or as a file. A case can hold several.")
        elif known and questioned:
            try:
                Checker().check(Question(Candidate(tuple(known)), questioned[0], data["questioned_genre"]))
            except Declined as declined:
                raise forms.ValidationError(f"Declined. {declined.reason} {declined.remedy}") from None
        return data


class QuestionedField(forms.ModelMultipleChoiceField):
    def label_from_instance(self, obj: Any) -> str:
        return f"{apart(obj.title)} ({obj.genre}, {obj.current.words:,} words)"


class ComparisonForm(MethodForm):
    questioned = QuestionedField(
        Document.objects.none(),
        label="Questioned documents",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one."},
    )
    candidates = AuthorsField(
        help_text="Their known documents of the questioned document's genre are used. With none of that genre, "
        "all are used, and the answer is a screening.",
        error_messages={"required": "Choose at least one."},
    )
    field_order = ["questioned", "candidates", "method"]

    def __init__(self, case: Case, **kwargs: Any) -> None:
        questioned = corpus.listed(case.questioned.filter(archived=False))
        super().__init__(case.team, initial={"questioned": questioned, "candidates": case.candidates.all()}, **kwargs)
        offer(self, "questioned", questioned)
        offer(self, "candidates", corpus.with_documents(case.team))
