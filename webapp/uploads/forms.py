"""What is asked about single files."""

from typing import Any

from django import forms

from verification.intake import dates
from webapp.corpus.fields import GenreField, TextsField
from webapp.corpus.forms import ProvenanceForm

_ROLES = {"text": "The text", "author": "The writer", "date": "The date"}


class UploadForm(ProvenanceForm):
    upload = TextsField("mail, chats, exports, documents, tables, folders or zips", label="Files")
    genre = GenreField(help_text="For files whose format does not say. Mail, chats and posts are known by theirs.")


class _QuestionForm(forms.Form):
    def __init__(self, needs: dict[str, Any], alike: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.ask(needs)
        if alike:
            label = f"The same for the other {alike:,} with this question"
            self.fields["others"] = forms.BooleanField(required=False, label=label)

    def ask(self, needs: dict[str, Any]) -> None:
        raise NotImplementedError

    def choices(self) -> dict[str, Any]:
        raise NotImplementedError


class OrderForm(_QuestionForm):
    def ask(self, needs: dict[str, Any]) -> None:
        readings = needs["readings"]
        options = {
            key: f"{title}: {readings[key]}" if key in readings else title for key, title in dates.ORDERS.items()
        }
        self.fields["order"] = forms.ChoiceField(choices=options, widget=forms.RadioSelect, label="Which is meant?")

    def choices(self) -> dict[str, Any]:
        return {"order": self.cleaned_data["order"]}


class ColumnsForm(_QuestionForm):
    def ask(self, needs: dict[str, Any]) -> None:
        columns = {name: f"{name}: {example}" if example else name for name, example in needs["columns"].items()}
        for role, label in _ROLES.items():
            options = {"": "Choose a column" if role == "text" else "No column has it"} | columns
            initial = needs["guess"].get(role)
            self.fields[role] = forms.ChoiceField(
                choices=options, label=label, required=role == "text", initial=initial
            )
        self.fields["headless"] = forms.BooleanField(
            required=False, label="These are no headers, but the first message"
        )

    def choices(self) -> dict[str, Any]:
        columns = {role: self.cleaned_data[role] for role in _ROLES}
        return {"columns": columns, "headless": self.cleaned_data["headless"]}


class TranscriptionForm(_QuestionForm):
    def ask(self, needs: dict[str, Any]) -> None:
        self.fields["transcription"] = forms.CharField(
            widget=forms.Textarea({"rows": 18, "dir": "auto", "spellcheck": "false"}),
            help_text="One writer's words, with every spelling, capital and sign as it stands. Correct nothing.",
        )

    def choices(self) -> dict[str, Any]:
        return {"transcription": self.cleaned_data["transcription"]}


QUESTIONS: dict[str, type[_QuestionForm]] = {
    "order": OrderForm,
    "columns": ColumnsForm,
    "transcription": TranscriptionForm,
}
