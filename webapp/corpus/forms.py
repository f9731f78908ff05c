from typing import Any

from django import forms
from django.db.models import Q

from webapp.corpus import queries
from webapp.corpus.fields import AuthorsField, GenreField, TextsField, offer
from webapp.corpus.models import NAME_LENGTH, Population
from webapp.teams.models import Team

_GENRE_HELP = "People write differently in each genre, so texts are compared within one."
_FOLDERS = "a chat, a mailbox, or a zip or folder with one folder for each author"


class AuthorForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH, help_text="A person, or an account.")


class EditAuthorForm(AuthorForm):
    archived = forms.BooleanField(
        required=False, help_text="An archived author is not offered for new work. Past comparisons keep them."
    )


class ProvenanceForm(forms.Form):
    source = forms.CharField(
        max_length=NAME_LENGTH, required=False, label="Where it came from", help_text="A device, an account, a warrant."
    )
    supplied_by = forms.CharField(max_length=NAME_LENGTH, required=False)
    received = forms.DateField(required=False, label="Received on", widget=forms.DateInput({"type": "date"}))

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.order_fields([name for name in self.fields if name not in ProvenanceForm.base_fields])

    def clean(self) -> dict[str, Any]:
        given = {name: self.cleaned_data.pop(name, None) for name in ProvenanceForm.base_fields}
        return self.cleaned_data | {"provenance": given}


class DocumentsForm(ProvenanceForm):
    upload = TextsField("files of any kind, a folder or a zip", "Pasted text", label="Texts")
    genre = GenreField(help_text=_GENRE_HELP)


class RestoreForm(forms.Form):
    # The version that the user was looking at.
    number = forms.IntegerField(widget=forms.HiddenInput)
    start = forms.IntegerField(min_value=0, label="Passage to restore")


class ExcludeForm(forms.Form):
    number = forms.IntegerField(widget=forms.HiddenInput)
    # Set by selecting in the text.
    start = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)
    end = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)
    passage = forms.CharField(
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
        help_text="Select it in the text. If you type or paste it here, it is excluded wherever it stands.",
    )
    reason = forms.CharField(max_length=NAME_LENGTH, help_text="For example: copied from a newspaper.")


class DocumentForm(ProvenanceForm):
    title = forms.CharField(max_length=NAME_LENGTH)
    genre = GenreField()
    date = forms.DateField(required=False, label="Date written", widget=forms.DateInput({"type": "date"}))
    archived = forms.BooleanField(
        required=False, help_text="An archived document is left out of new work. Past comparisons keep it."
    )
    whole_exhibit = forms.BooleanField(
        required=False, label="Give every document from this exhibit the provenance below"
    )


class PopulationForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH)
    genre = GenreField(help_text="The population is offered for cases of this genre, in its language.")
    upload = TextsField(_FOLDERS, label="From an upload", required=False)
    authors = AuthorsField(required=False, label="From authors", help_text="Their documents of this genre are used.")

    def __init__(self, team: Team, previous: Population | None, **kwargs: Any) -> None:
        own = list(previous.members.values_list("document__author", flat=True).distinct()) if previous else []
        initial = {"name": previous.name, "genre": previous.genre, "authors": own} if previous else {}
        super().__init__(initial=initial, **kwargs)
        offer(self, "authors", queries.authors(team).filter(Q(enrolled=True, archived=False) | Q(pk__in=own)))
