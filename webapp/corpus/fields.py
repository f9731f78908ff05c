"""Form fields for texts and authors."""

import json
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from verification.genres import GENRES
from verification.intake import uploads
from verification.intake.records import Original, Record, Refusal
from webapp.corpus.models import Author


class DropZone(forms.Widget):
    """Files, folders, and where `paste` is set a box for text."""

    needs_multipart_form = True

    def __init__(self, hint: str, paste: bool) -> None:
        super().__init__()
        self.hint, self.paste = hint, paste

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        context = {"name": name, "id": attrs["id"], "text": value and value[0], "hint": self.hint, "paste": self.paste}
        return render_to_string("corpus/drop_zone.html", context)

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> tuple[str, list[Any], str]:
        return data.get(name, ""), files.getlist(f"{name}_files") if files else [], data.get(f"{name}_paths", "")


class TextsField(forms.Field):
    """Cleans to originals and refusals: a bad file is no reason to turn the others away."""

    def __init__(self, hint: str, pasted_name: str | None = None, **kwargs: Any) -> None:
        super().__init__(widget=DropZone(hint, pasted_name is not None), **kwargs)
        self.pasted_name = pasted_name
        what = "is empty. Paste some text, or choose a file" if pasted_name else "has no files. Choose some"
        self.error_messages["required"] = f"This {what}."

    def to_python(self, value: Any) -> list[Original | Refusal]:
        text, sent, paths = value
        if "\0" in text:
            raise forms.ValidationError("The pasted text holds binary data.")
        files = [(path, file.open) for path, file in zip(_paths(paths, sent), sent, strict=True)]
        pasted = [Original(f"{self.pasted_name}.txt", text.encode(), [Record(text)])] if text.strip() else []
        return [*pasted, *uploads.read_all(files)]


def _paths(listed: str, sent: list[Any]) -> list[str]:
    """Django drops a file's folders, so the page sends the paths beside the files."""
    try:
        paths = json.loads(listed) if listed else [file.name for file in sent]
        if len(paths) == len(sent):
            return [PurePosixPath(path.replace("\0", "")).as_posix() for path in paths]
    except (ValueError, TypeError, AttributeError):
        pass
    raise forms.ValidationError("The files' names did not arrive with them. Choose the files again.")


class GenreField(forms.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(choices=GENRES, initial="other", **kwargs)


def offer(form: forms.BaseForm, name: str, choices: QuerySet[Any]) -> None:
    """Set what a field may choose from. It must be the team's own."""
    field = form.fields[name]
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = choices


class AuthorsField(forms.ModelMultipleChoiceField):
    """Its queryset is from `queries.authors`, which counts the words."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(Author.objects.none(), widget=forms.CheckboxSelectMultiple, **kwargs)

    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.name} ({obj.words:,} words)"
