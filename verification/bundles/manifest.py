"""What `case.json` says. Files are given by their paths in the zip."""

from typing import Any

from pydantic import BaseModel

FORMAT = 1
MANIFEST, SUMS = "case.json", "SHA256SUMS"


class Exhibit(BaseModel):
    name: str
    sha256: str
    # None where the file stayed behind, and then `withheld` says why.
    file: str | None
    withheld: str = ""


class Document(BaseModel):
    title: str
    version: int
    exhibit: str
    provenance: dict[str, str]
    # The text that was measured, and all that was read with what was excluded from it.
    text: str
    extraction: str


class Model(BaseModel):
    name: str
    kind: str
    settings: dict[str, Any]
    seed: int
    sha256: str
    # None for a model that was erased.
    file: str | None
    population: str | None


class Writing(BaseModel):
    """A candidate's known documents, or one item of a linking."""

    name: str
    documents: list[str]
    genres: list[str]
    aliases: list[str]
    # None where the work did not end, or the candidate was erased.
    answer: str | None = None


class Comparison(BaseModel):
    id: str
    state: str
    engine: str
    questioned: str
    genre: str
    model: str | None
    candidates: list[Writing]
    # As the report words them.
    examiner: str
    review: str


class Linking(BaseModel):
    id: str
    engine: str
    model: str | None
    items: list[Writing]
    answer: str | None


class Manifest(BaseModel):
    """Exhibits, documents and models go by the labels that the report gives them: E1, D1, M1."""

    format: int = FORMAT
    reference: str
    title: str
    log_head: str
    exhibits: dict[str, Exhibit]
    documents: dict[str, Document]
    models: dict[str, Model]
    comparisons: list[Comparison]
    linkings: list[Linking]


def stated(result: dict[str, Any], explanation: dict[str, Any] | None, rank: int, probability: float | None) -> Any:
    """An answer's file: all of it that a report may rest on."""
    reasons = {name: explanation[name] for name in ("opinions", "strip", "warnings")} if explanation else {}
    return result | reasons | {"rank": rank, "probability": probability}
