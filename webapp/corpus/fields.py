"""Form fields for texts and authors."""

import io
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from verification.errors import InputError
from verification.genres import GENRES
from verification.intake import formats, limits
from verification.intake.records import Record
from verification.intake.source import Choices, File, Source
from verification.text.showing import apart
from webapp.corpus.actions import Original
from webapp.corpus.models import Author

_MOST_AT_ONCE = 50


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


@dataclass(frozen=True)
class Dropped:
    """What a drop zone was given. Pasted text is its first file."""

    files: list[File]
    only_pasted: bool
    # By genre. A quick comparison's form asks first, and then its action.
    _read: dict[str, list[Original | None]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.files)

    def prose(self, genre: str, files_too: bool = False) -> list[Original]:
        """All of it, if it is so little and so plain that there is nothing to wait for or to preview."""
        few = len(self.files) <= _MOST_AT_ONCE and sum(file.size for file in self.files) <= limits.TEXT_BYTES
        if not few or not (self.only_pasted or files_too):
            return []
        if genre not in self._read:
            self._read[genre] = [_prose(file, genre) for file in self.files]
        found = self._read[genre]
        return [each for each in found if each] if all(found) else []


def _prose(file: File, genre: str) -> Original | None:
    with suppress(InputError):
        source = Source(file, Choices(genre))
        if source.suffix == ".txt" and (reader := formats.reader_for(source)).startswith("prose:"):
            (record,) = formats.read(source, reader)
            if isinstance(record, Record) and record.whole.strip() and not record.exclusions:
                return Original(file.path, source.content(), record)
    return None


class TextsField(forms.Field):
    def __init__(self, hint: str, pasted_name: str | None = None, **kwargs: Any) -> None:
        super().__init__(widget=DropZone(hint, pasted_name is not None), **kwargs)
        self.pasted_name = pasted_name
        what = "is empty. Paste some text, or choose a file" if pasted_name else "has no files. Choose some"
        self.error_messages["required"] = f"This {what}."

    def to_python(self, value: Any) -> Dropped:
        text, sent, paths = value
        if "\0" in text:
            raise forms.ValidationError("The pasted text holds binary data.")
        files = [
            File(path, file.size, partial(_reopened, file))
            for path, file in zip(_paths(paths, sent), sent, strict=True)
        ]
        pasted = [File.of(f"{self.pasted_name or 'Pasted text'}.txt", text.encode())] if text.strip() else []
        if self.required and not files and not pasted:
            raise forms.ValidationError(self.error_messages["required"])
        return Dropped(pasted + files, not files)


def _reopened(file: Any) -> Any:
    """A reader closes what it opens, and closing an upload would delete it."""
    file.seek(0)
    return io.BytesIO(file.read()) if file.size <= limits.TEXT_BYTES else file


def _paths(listed: str, sent: list[Any]) -> list[str]:
    """Django drops a file's folders, so the page sends the paths beside the files."""
    try:
        paths = json.loads(listed) if listed else [file.name for file in sent]
        if len(paths) == len(sent):
            return [
                PurePosixPath(path.replace("\0", "")[-1000:]).as_posix().encode(errors="replace").decode()
                for path in paths
            ]
    except ValueError, TypeError, AttributeError:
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
        return f"{apart(obj.name)} ({obj.words:,} words)"
