from typing import Any

from django import forms

from verification.evidence.requirements import FEWEST_AUTHORS, FEWEST_TO_HOLD_OUT
from verification.genres import GENRES
from verification.methods.kind import Kind
from webapp.corpus import queries as corpus
from webapp.corpus.fields import AuthorsField, offer
from webapp.corpus.models import NAME_LENGTH
from webapp.teams.models import Team


def _field(schema: dict[str, Any]) -> forms.Field:
    common = {"label": schema["title"], "help_text": schema["description"], "initial": schema["default"]}
    if "enum" in schema:
        return forms.ChoiceField(choices=[(each, each) for each in schema["enum"]], **common)
    number = forms.IntegerField if schema["type"] == "integer" else forms.FloatField
    return number(min_value=schema["minimum"], max_value=schema["maximum"], **common)


class RunForm(forms.Form):
    """The kind's settings become fields of their own, and clean to one `recipe`."""

    name = forms.CharField(max_length=NAME_LENGTH, required=False, help_text="Optional. The saved model goes by it.")
    authors = AuthorsField(error_messages={"required": "Choose two or more authors."})
    genre = forms.ChoiceField(choices={"": "The one that their documents have", **GENRES}, required=False)
    hold_out_authors = forms.BooleanField(
        required=False,
        label="Hold authors out for calibration",
        help_text=f"A third of the authors, and {FEWEST_AUTHORS} at least, are kept from training to stand for "
        f"strangers. It needs {FEWEST_TO_HOLD_OUT} authors. Without it the model gives screening results only.",
    )
    seed = forms.IntegerField(
        min_value=0, max_value=2**31 - 1, initial=0, help_text="Decides the splits and the start."
    )

    def __init__(self, team: Team, kind: Kind, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.kind = kind
        offer(self, "authors", corpus.with_documents(team))
        schemas = kind.settings.model_json_schema()["properties"]
        self.fields |= {name: _field(schema) for name, schema in schemas.items()}

    def settings(self) -> list[forms.BoundField]:
        return [self[name] for name in (*self.kind.settings.model_fields, "seed")]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if not self.errors:
            changes = {name: values.pop(name) for name in self.kind.settings.model_fields}
            values["recipe"] = self.kind.recipe(changes=changes, seed=values.pop("seed"))
        return values
