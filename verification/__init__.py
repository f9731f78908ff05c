"""Authorship verification, usable from a notebook. Nothing here knows of Django."""

from importlib import import_module
from typing import Any

# Imported on first use, so that `penmark --help` does not wait for numpy.
_PUBLIC = {
    "Answer": "evidence.answer",
    "Candidate": "evidence.answer",
    "Choices": "intake.source",
    "Document": "text.passages",
    "InputError": "errors",
    "Lead": "evidence.answer",
    "Plan": "evaluation.search",
    "Problem": "evidence.labelled",
    "Question": "evidence.answer",
    "Reading": "intake.reading",
    "Verifier": "evidence.verifier",
    "Watch": "evidence.timeline",
    "answer": "evidence.answering",
    "answer_all": "evidence.answering",
    "attribute": "evidence.attribution",
    "calibrate": "evidence.fitting",
    "kind": "methods.catalog",
    "link": "evidence.linking",
    "on_disk": "intake.source",
    "prepare": "evidence.fitting",
    "reproduce": "bundles.reproduction",
    "search": "evaluation.searching",
    "train": "evidence.training",
}
__all__ = list(_PUBLIC)


def __getattr__(name: str) -> Any:
    if name not in _PUBLIC:
        raise AttributeError(f"module 'verification' has no attribute '{name}'")
    return getattr(import_module(f"verification.{_PUBLIC[name]}"), name)
