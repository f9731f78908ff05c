"""The preview's form: what becomes of each sender."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django import forms

from verification.errors import InputError
from verification.evidence.requirements import check_population
from verification.intake.senders import Sender
from webapp.cases.models import Status
from webapp.corpus.fields import GenreField
from webapp.corpus.models import NAME_LENGTH, Author
from webapp.uploads.models import Upload, Use
from webapp.uploads.previewing import ROWS

# Fewer words say nothing of what is ordinary, and a mailbox has hundreds of such senders.
FEWEST_FOR_POPULATION = 100

_TITLES = {"": "Senders", "known": "In the known files", "questioned": "In the questioned files"}


@dataclass(frozen=True)
class Row:
    sender: Sender
    # Whether an author is enrolled under the sender's name.
    enrolled: bool
    use: forms.BoundField
    name: forms.BoundField


@dataclass(frozen=True)
class Section:
    title: str
    rows: list[Row]
    unlisted: list[Sender]
    use: forms.BoundField
    name: forms.BoundField
    genre: forms.BoundField | None


class PlanForm(forms.Form):
    case = forms.ChoiceField(required=False, label="Case for the questioned texts")
    population = forms.CharField(max_length=NAME_LENGTH, required=False, label="Name of the population")
    compare = forms.BooleanField(
        required=False, initial=True, label="Compare the questioned texts with these known authors at once"
    )
    # The reading that the rows are of.
    reading = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, upload: Upload, **kwargs: Any) -> None:
        assert upload.preview
        super().__init__(**kwargs)
        self.upload = upload
        self.senders = {part: [Sender(**each) for each in found] for part, found in upload.preview["parts"].items()}
        names = Author.objects.filter(team=upload.team, enrolled=True).values_list("name", flat=True)
        self.enrolled = {name.casefold(): name for name in names}
        latest = upload.team.case_set.exclude(status=Status.CLOSED).order_by("-created_at")[:200]
        cases = {str(case.pk): f"{case}: {case.title}" for case in latest}
        own = {str(upload.case_id): f"{upload.case}: {upload.case.title}"} if upload.case else {}
        self.fields["case"].choices = {"": "A new case"} | own | cases  # type: ignore[attr-defined]
        name = upload.population["name"] if upload.population else f"Others in {upload}"[:NAME_LENGTH]
        self.initial.update(case=upload.case_id, population=name, reading=upload.job_id)
        for part, senders in self.senders.items():
            self._add_part(part, senders)

    def _add_part(self, part: str, senders: list[Sender]) -> None:
        rest, singled = self._defaults(part, senders)
        alone = len(senders) == 1
        if alone:
            rest, singled = (Use.NONE, ""), {senders[0].name: rest}
        self._add_pair(f"{part}rest", "Everyone else", dict(Use.choices), *rest)
        for number, sender in enumerate(senders[:ROWS]):
            choices = ({} if alone else {"": "As everyone else"}) | dict(Use.choices)
            self._add_pair(f"{part}{number}", sender.name, choices, *singled.get(sender.name, ("", "")))
        if any("" in sender.genres for sender in senders):
            self.fields[f"{part}genre"] = GenreField(label="Genre, where the format does not say")
            self.initial[f"{part}genre"] = self.upload.genres[part]

    def _add_pair(self, key: str, who: str, choices: dict[str, Any], use: str, name: str) -> None:
        select = forms.Select({"class": "form-select form-select-sm", "aria-label": f"Use of {who}"})
        box = {
            "class": "form-control form-control-sm",
            "aria-label": f"Name for {who}",
            "list": "enrolled",
            "dir": "auto",
            "placeholder": "Optional",
        }
        self.fields[f"use_{key}"] = forms.ChoiceField(
            choices=choices, required=False, initial=use, widget=select, label=who
        )
        self.fields[f"name_{key}"] = forms.CharField(
            max_length=NAME_LENGTH, required=False, initial=name, widget=forms.TextInput(box), label=who
        )

    def _defaults(self, part: str, senders: list[Sender]) -> tuple[tuple[str, str], dict[str, tuple[str, str]]]:
        """For everyone, and for some by name. Where several people speak, none is taken for the one who is meant."""
        upload = self.upload
        speakers = [each for each in senders if each.words and (each.stated or each.messaging)]
        crowded = len(speakers) > 1 and any(each.stated for each in speakers)
        if upload.population:
            return (Use.POPULATION, ""), {}
        if upload.author:
            one = Use.KNOWN, upload.author.name
        elif part or upload.case:
            one = Use.KNOWN if part == "known" else Use.QUESTIONED, ""
        else:
            # Never by the name beside a mail's address, which anyone can choose.
            enrolled = {each.name: (Use.KNOWN, "") for each in senders if each.name.casefold() in self.enrolled}
            return ((Use.NONE, ""), dict(enrolled)) if crowded else ((Use.KNOWN, ""), {})
        if not crowded:
            return one, {}
        meant = (
            each for each in senders if not (each.stated or each.messaging) or each.name.casefold() == one[1].casefold()
        )
        return (Use.NONE, ""), {each.name: one for each in meant}

    @property
    def has_senders(self) -> bool:
        return any(self.senders.values())

    def sections(self) -> list[Section]:
        return [
            Section(
                _TITLES[part],
                [
                    Row(each, each.name.casefold() in self.enrolled, self[f"use_{part}{n}"], self[f"name_{part}{n}"])
                    for n, each in enumerate(senders[:ROWS])
                ],
                senders[ROWS:],
                self[f"use_{part}rest"],
                self[f"name_{part}rest"],
                self[f"{part}genre"] if f"{part}genre" in self.fields else None,
            )
            for part, senders in self.senders.items()
        ]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if data["reading"] != str(self.upload.job_id):
            raise forms.ValidationError("The files have been read again since. Reload the page to see the new preview.")
        genres = {part: data.get(f"{part}genre", genre) for part, genre in self.upload.genres.items()}
        if any((genre == "code") != (self.upload.genres[part] == "code") for part, genre in genres.items()):
            raise forms.ValidationError(
                "Code is read differently. Discard this upload, and give it again with its genre."
            )
        chosen = [
            (part, sender, *decided)
            for part, senders in self.senders.items()
            for number, sender in enumerate(senders)
            if (decided := self._decide(part, number, sender))
        ]
        self._check(chosen)
        words = Counter[str]()
        for part, sender, use, _ in chosen:
            for genre, count in sender.genres.items() if use == Use.POPULATION else ():
                words[genre or genres[part]] += count
        plan = {
            "senders": [[part, sender.name, use, name] for part, sender, use, name in chosen],
            "genres": genres,
            "case": data["case"] or None,
            "population": data["population"],
            "population_genre": next((genre for genre, _ in words.most_common(1)), genres.get("")),
            "compare": data["compare"],
        }
        return {"plan": plan}

    def _decide(self, part: str, number: int, sender: Sender) -> tuple[str, str] | None:
        """The use and the name. In a quick comparison a known writer may have none yet."""
        data = self.cleaned_data
        own, name = data.get(f"use_{part}{number}"), data.get(f"name_{part}{number}", "")
        use = own or data[f"use_{part}rest"] or Use.NONE
        if not own and use == Use.KNOWN:
            name = name or data[f"name_{part}rest"]
        if use == Use.NONE or not (own or sender.words):
            return None
        if use == Use.POPULATION and not (own or name) and sender.stated and sender.words < FEWEST_FOR_POPULATION:
            return None
        if name or use == Use.QUESTIONED or (use == Use.KNOWN and self.upload.quick and not (own and sender.named)):
            return use, name or sender.name * (use == Use.QUESTIONED)
        if sender.named or (use == Use.POPULATION and sender.messaging):
            return use, sender.name[:NAME_LENGTH]
        raise forms.ValidationError(
            f"{sender.name}: no file or folder says who wrote this. Give a name, or leave it out."
        )

    def _check(self, chosen: list[tuple[str, Sender, str, str]]) -> None:
        names = {use: {name.casefold(): name for _, _, each, name in chosen if each == use} for use in Use}
        if not chosen:
            raise forms.ValidationError("Every sender is left out. Choose a use for one at least.")
        if self.upload.quick and not (names[Use.KNOWN] and names[Use.QUESTIONED]):
            raise forms.ValidationError("Choose one sender as the known author, and one as questioned.")
        for key in names[Use.POPULATION].keys() & {*names[Use.KNOWN], *names[Use.QUESTIONED]}:
            raise forms.ValidationError(
                f"{names[Use.POPULATION][key]} is in the case, and so cannot be in its population."
            )
        if names[Use.POPULATION] or self.upload.population:
            if not self.cleaned_data["population"]:
                raise forms.ValidationError("Give the population a name.")
            try:
                check_population(len({*names[Use.POPULATION], *(each.name.casefold() for each in self.upload.ticked)}))
            except InputError as error:
                fewest = f" Senders with under {FEWEST_FOR_POPULATION} words count only if chosen one by one."
                raise forms.ValidationError(f"{error}{fewest}") from None
