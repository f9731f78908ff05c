from typing import Any

from django import forms
from django.conf import settings

from verification.errors import InputError
from verification.evaluation.choices import CROSS_VALIDATIONS, STRATEGIES
from verification.evaluation.search import MOST_RUNS, Plan
from verification.evidence.requirements import FEWEST_AUTHORS, FEWEST_TO_HOLD_OUT
from verification.genres import GENRES
from verification.intake.limits import spell
from verification.methods.kind import Kind, Recipe
from webapp.corpus import queries as corpus
from webapp.corpus.fields import AuthorsField, offer
from webapp.corpus.models import NAME_LENGTH
from webapp.teams.models import Team

_ESTIMATED_RUNS = 20


def _fits_in_memory(file: Any) -> None:
    if file.size > settings.MAX_MODEL_BYTES:
        raise forms.ValidationError(f"The file is larger than {spell(settings.MAX_MODEL_BYTES)}.")


class TrainingForm(forms.Form):
    """The kind's settings become fields of their own."""

    name = forms.CharField(max_length=NAME_LENGTH, required=False, help_text="Optional.")
    authors = AuthorsField(error_messages={"required": "Choose two or more authors."})
    genre = forms.ChoiceField(choices={"": "That of their texts", **GENRES}, required=False)
    hold_out_authors = forms.BooleanField(
        required=False,
        label="Hold authors out for calibration",
        help_text=f"A third of the authors, and {FEWEST_AUTHORS} at least, are kept from training to stand for "
        f"strangers. It needs {FEWEST_TO_HOLD_OUT} authors. Without it the model gives screening results only.",
    )
    vectors_file = forms.FileField(
        validators=[_fits_in_memory],
        required=False,
        label="Your own word vectors",
        help_text="Optional. In word2vec's or GloVe's text format, or word2vec's binary one as a .bin file.",
    )
    seed = forms.IntegerField(
        min_value=0, max_value=2**31 - 1, initial=0, help_text="Decides the splits and the start."
    )

    def __init__(self, team: Team, kind: Kind, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.kind = kind
        offer(self, "authors", corpus.with_documents(team))
        if not kind.takes_vectors:
            del self.fields["vectors_file"]
        self.schemas = kind.settings.model_json_schema()["properties"]
        for name, schema in self.schemas.items():
            common = {"label": schema["title"], "help_text": schema["description"], "initial": schema["default"]}
            self.fields[f"setting_{name}"] = self.field_for(schema, common)

    def field_for(self, schema: dict[str, Any], common: dict[str, Any]) -> forms.Field:
        if "enum" in schema:
            return forms.ChoiceField(choices=[(each, each) for each in schema["enum"]], **common)
        if schema["type"] == "string":
            return forms.CharField(max_length=schema["maxLength"], **common)
        number = forms.IntegerField if schema["type"] == "integer" else forms.FloatField
        return number(min_value=schema["minimum"], max_value=schema["maximum"], **common)

    def needed(self) -> list[forms.BoundField]:
        """The settings that have no default."""
        return [self[f"setting_{name}"] for name, schema in self.schemas.items() if schema["default"] == ""]

    def settings(self) -> list[forms.BoundField]:
        names = [f"setting_{name}" for name, schema in self.schemas.items() if schema["default"] != ""]
        return [self[name] for name in (*names, "seed")]

    def presets(self) -> dict[str, dict[str, Any]]:
        """For the page, which fills the fields from them."""
        return {name: self.kind.recipe(name).settings.model_dump() for name in ("default", *self.kind.presets)}

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                self.gather({name: self.cleaned_data.pop(f"setting_{name}") for name in self.schemas})
            except InputError as error:
                raise forms.ValidationError(str(error)) from None
        return self.cleaned_data

    def gather(self, settings: dict[str, Any]) -> None:
        raise NotImplementedError

    def trainings(self) -> list[tuple[Recipe, float]]:
        """The work that a valid form asks for: recipes, and how many times each is trained."""
        raise NotImplementedError


class RunForm(TrainingForm):
    cross_validation = forms.ChoiceField(
        label="Cross-validation",
        choices={"": "None", **CROSS_VALIDATIONS},
        required=False,
        help_text="Five more trainings, on other splits.",
    )

    def gather(self, settings: dict[str, Any]) -> None:
        self.cleaned_data["recipe"] = self.kind.recipe(changes=settings, seed=self.cleaned_data.pop("seed"))

    def trainings(self) -> list[tuple[Recipe, float]]:
        return [(self.cleaned_data["recipe"], 5 if self.cleaned_data["cross_validation"] else 1)]


class SearchForm(TrainingForm):
    strategy = forms.ChoiceField(choices=STRATEGIES)
    runs = forms.IntegerField(min_value=1, max_value=MOST_RUNS, initial=20, help_text="A grid sets its own number.")

    def field_for(self, schema: dict[str, Any], common: dict[str, Any]) -> forms.Field:
        allowed = f" ({', '.join(schema['enum'])})" if "enum" in schema else ""
        return forms.CharField(max_length=300, **common | {"help_text": common["help_text"] + allowed})

    def gather(self, settings: dict[str, Any]) -> None:
        values = self.cleaned_data
        space = {name: text for name, text in settings.items() if set(text) & set(",;:")}
        fixed = {name: text for name, text in settings.items() if name not in space}
        if not space:
            raise InputError("Give at least one setting several values, such as 16, 32, 64.")
        recipe = self.kind.recipe(changes=fixed, seed=values.pop("seed"))
        values["plan"] = Plan(recipe, space, values.pop("strategy"), values.pop("runs"))

    def trainings(self) -> list[tuple[Recipe, float]]:
        plan = self.cleaned_data["plan"]
        # Each setting goes round its own values, or the ends of its range.
        some = [{name: own[run % len(own)] for name, own in plan.values.items()} for run in range(_ESTIMATED_RUNS)]
        return [(plan.recipe_for(changes), plan.size / len(some)) for changes in some]


class UploadForm(forms.Form):
    file = forms.FileField(
        validators=[_fits_in_memory], help_text="A .safetensors file from the Lab, or from penmark train."
    )
    name = forms.CharField(max_length=NAME_LENGTH, required=False, help_text="Optional. Else it goes by the file's.")
