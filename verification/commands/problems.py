"""Verification problems, their labels and their answers: Penmark's JSON Lines, and PAN's layouts of 2013 to 2023."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from verification.commands import lines
from verification.errors import InputError
from verification.evidence.answer import Candidate, Question

_LABELS = {"Y": True, "N": False}
_INPUT_NAMES = ("known", "unknown", "truth", "pairs", "contents")


class Problem(lines.Line):
    id: int | str
    known: Annotated[list[str], BeforeValidator(lambda known: [known] if isinstance(known, str) else known)]
    questioned: str
    same: bool | None = None
    discourse_types: tuple[str, str] | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_a_pair(cls, fields: Any) -> Any:
        match lines.lowered(fields):
            case {"pair": [str(), str()] as pair} as found:
                # PAN 2022 and 2023 write line breaks as a tag.
                known, questioned = (text.replace("<nl>", "\n") for text in pair)
                return found | {"known": known, "questioned": questioned}
            case {"pair": _}:
                raise ValueError("'pair' must hold two texts")
        return fields

    @property
    def question(self) -> Question:
        known, questioned = self.discourse_types or (None, None)
        return Question(
            Candidate(tuple(self.known), genres=frozenset(filter(None, [known]))), self.questioned, questioned
        )


class Truth(lines.Line):
    id: int | str
    same: bool
    authors: tuple[str, str] | None = None


class Answered(lines.Line):
    id: int | str
    value: float = Field(ge=0, le=1)
    log10_lr: float | None = Field(None, allow_inf_nan=False)


def read(path: Path) -> list[Problem]:
    """From a file of lines, a folder with `pairs.jsonl`, or a folder with one folder for each problem."""
    if not path.is_dir():
        return lines.read(path, Problem)
    if pairs := _named(path, "pairs.jsonl", "pairs.jsonl.gz"):
        return lines.read(pairs, Problem)
    problems = []
    for folder in sorted(each for each in path.iterdir() if each.is_dir() and not each.name.startswith((".", "__"))):
        known = sorted(each for each in folder.iterdir() if each.name.lower().startswith("known"))
        if not (known and (unknown := _named(folder, "unknown.txt"))):
            raise InputError(f"{folder}: a problem's folder needs known01.txt and so on, and unknown.txt")
        problems.append(Problem(id=folder.name, known=list(map(lines.text, known)), questioned=lines.text(unknown)))
    if not problems:
        raise InputError(f"{path}: there is neither a pairs.jsonl here nor a folder for each problem")
    return problems


def labelled(path: Path) -> list[Problem]:
    """Problems that all have `same`: their own, or from the truth file beside them."""
    problems = read(path)
    if any(problem.same is None for problem in problems):
        names = f"{path.stem}-truth.jsonl", "truth.jsonl", "truth.jsonl.gz", "truth.txt"
        beside = _named(path if path.is_dir() else path.parent, *names)
        labels = {str(each.id): each.same for each in scored(beside, Truth)} if beside else {}
        for problem in problems:
            if problem.same is None:
                if str(problem.id) not in labels:
                    raise InputError(f"{path}: problem {problem.id} has no `same`, and no line in a truth file")
                problem.same = labels[str(problem.id)]
    return problems


def scored[L: (Truth, Answered)](path: Path, shape: type[L]) -> list[L]:
    """Labels or answers: JSON Lines or, in a .txt file, a problem and then Y, N or a score on each line."""
    if path.suffix.lower() != ".txt":
        return lines.read(path, shape)

    def fields(line: str) -> dict[str, Any]:
        name, *rest = line.split()
        label = _LABELS.get(rest[0].upper()) if rest else None
        unscored = rest[-1:] and rest[-1].upper() in (*_LABELS, "-")
        value = (0.5 if label is None else float(label)) if unscored else "".join(rest[-1:])
        return {"id": name, "same": label, "value": value}

    return lines.read(path, shape, fields)


def write(out: Path, layout: str | None, rows: Iterable[dict[str, Any]]) -> None:
    layout = layout or ("pan14" if out.suffix.lower() == ".txt" else "jsonl")
    if layout == "jsonl":
        lines.write(out, rows)
        return

    def line(row: dict[str, Any]) -> str:
        label = "-" if row["value"] == 0.5 else "Y" if row["value"] > 0.5 else "N"
        return " ".join([str(row["id"]), *[label] * (layout == "pan13"), f"{row['value']:.6f}\n"])

    out.write_text("".join(map(line, rows)), encoding="utf-8")


def files(paths: Sequence[Path | None]) -> list[Path]:
    """The input files that an answer must not replace. A folder's own answers may be."""
    given = [path for path in paths if path]
    inside = [each for path in given if path.is_dir() for each in path.rglob("*")]
    beside = [each for path in given for each in path.parent.glob("*truth.*")]
    return [*given, *beside, *(each for each in inside if each.name.lower().startswith(_INPUT_NAMES))]


def _named(folder: Path, *names: str) -> Path | None:
    found = {each.name.lower(): each for each in folder.iterdir()}
    return next((found[name.lower()] for name in names if name.lower() in found), None)
