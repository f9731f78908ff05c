"""Checking a bundle: its hashes, then that its parts agree with each other, then each answer, computed again."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.metadata import version
from typing import IO, Any

from verification.bundles.archive import Reader
from verification.bundles.manifest import MANIFEST, Comparison, Exhibit, Linking, Manifest, Model, Writing, stated
from verification.errors import InputError
from verification.evidence.answer import Candidate, Lead, Question
from verification.evidence.answering import answer_candidates
from verification.evidence.linking import link
from verification.evidence.verifier import Verifier
from verification.intake.records import Exclusion, without
from verification.monitor import SILENT, Monitor

# Another processor adds in another order. In a log10 LR this is a fortieth of one percent.
TOLERANCE = 1e-4


@dataclass
class Outcome:
    """It has passed if there are no `faults`."""

    files: int
    faults: list[str]
    manifest: Manifest | None = None
    # Each answer that agreed: its file, and its sentence if it has one.
    agreed: list[tuple[str, str]] = field(default_factory=list)


def reproduce(file: IO[bytes], monitor: Monitor = SILENT) -> Outcome:
    bundle = Reader(file)
    outcome = Outcome(len(bundle.sums), bundle.faults())
    if not outcome.faults:
        outcome.manifest = bundle.manifest()
        try:
            _Check(bundle, outcome.manifest, outcome).run(monitor)
        except KeyError as error:
            raise InputError(f"{MANIFEST} refers to {error}, and does not have it.") from None
    return outcome


class _Check:
    def __init__(self, bundle: Reader, manifest: Manifest, outcome: Outcome) -> None:
        self.bundle, self.manifest, self.outcome = bundle, manifest, outcome
        self.verifier = lru_cache(2)(lambda label: Verifier.load(bundle.read(manifest.models[label].file or "")))

    def run(self, monitor: Monitor) -> None:
        self.outcome.faults += self._mismatches()
        if self.outcome.faults:
            return
        work: list[Comparison | Linking] = [*self.manifest.comparisons, *self.manifest.linkings]
        # By model, so that each is loaded once.
        answered = sorted((each for each in work if _answers(each)), key=lambda each: each.model or "")
        for number, each in enumerate(answered):
            monitor.progress("Computing the answers again", number, len(answered))
            if each.engine != version("penmark"):
                self._fail(
                    f"The hashes agree, but Penmark {each.engine} gave answers here. Install it to compute them."
                )
            elif each.model and not self.manifest.models[each.model].file:
                self._fail(f"{', '.join(_answers(each))} cannot be computed: the model {each.model} was erased.")
            elif isinstance(each, Comparison):
                self._compare(each)
            else:
                links = link(list(map(self._candidate, each.items)), (each.model and self.verifier(each.model)) or None)
                self._match(each.answer or "", links.model_dump(mode="json"))

    def _fail(self, fault: str) -> None:
        self.outcome.faults += [fault] * (fault not in self.outcome.faults)

    def _mismatches(self) -> Iterator[str]:
        """Whoever changes a file can change its line among the hashes too."""
        hashed: list[Exhibit | Model] = [*self.manifest.exhibits.values(), *self.manifest.models.values()]
        for each in hashed:
            if each.file and self.bundle.sums.get(each.file) != each.sha256:
                yield f"{each.file} is not the file that {MANIFEST} names."
        for document in self.manifest.documents.values():
            read = self.bundle.json(document.extraction)
            try:
                text = without(read["text"], [Exclusion(*each) for each in read["exclusions"]])
            except KeyError, TypeError:
                text = None
            if text != self.bundle.text(document.text):
                yield f"{document.text} is not what {document.extraction} leaves after its exclusions."
        work: list[Comparison | Linking] = [*self.manifest.comparisons, *self.manifest.linkings]
        claimed = {path for each in work for path in _answers(each)}
        for path in self.bundle.sums:
            if path.startswith("answers/") and path not in claimed:
                yield f"{path} belongs to nothing in {MANIFEST}."

    def _text(self, label: str) -> str:
        return self.bundle.text(self.manifest.documents[label].text)

    def _candidate(self, writing: Writing) -> Candidate:
        return Candidate.of(map(self._text, writing.documents), writing.name, writing.genres, writing.aliases)

    def _compare(self, comparison: Comparison) -> None:
        questioned, candidates = self._text(comparison.questioned), [c for c in comparison.candidates if c.answer]
        questions = [Question(self._candidate(each), questioned, comparison.genre) for each in candidates]
        answers = answer_candidates(questions, self.verifier(comparison.model) if comparison.model else None)
        lead = Lead.of(answers)
        for place, (candidate, answer) in enumerate(zip(candidates, answers, strict=True)):
            result = answer.model_dump(mode="json")
            explanation = result.pop("explanation")
            # Once a candidate is erased, the ranks and who was explained can no longer be worked out.
            whole = len(candidates) == len(comparison.candidates)
            found = stated(result, explanation, *lead.standing(place)) if whole else result
            self._match(candidate.answer or "", found, whole)

    def _match(self, path: str, found: dict[str, Any], whole: bool = True) -> None:
        given = self.bundle.json(path)
        if not whole and isinstance(given, dict):
            given = {name: given.get(name) for name in found}
        if difference := next(_differences(given, found, "the answer"), None):
            self._fail(f"{path} does not agree: {difference}.")
        else:
            self.outcome.agreed.append((path, found.get("sentence", "")))


def _answers(work: Comparison | Linking) -> list[str]:
    paths = [each.answer for each in work.candidates] if isinstance(work, Comparison) else [work.answer]
    return [path for path in paths if path]


def _differences(given: Any, found: Any, name: str) -> Iterator[str]:
    if isinstance(given, dict) and isinstance(found, dict):
        for key in found | given:
            yield from _differences(given.get(key), found.get(key), key)
    elif isinstance(given, list) and isinstance(found, list) and len(given) == len(found):
        for one, other in zip(given, found, strict=True):
            yield from _differences(one, other, name)
    elif isinstance(given, float) and isinstance(found, float):
        if not math.isclose(given, found, rel_tol=0, abs_tol=TOLERANCE):
            yield f"{name} is stated as {given}, and computes to {found}"
    elif given != found:
        yield f"{name} is stated as {given!r:.200}, and computes to {found!r:.200}"
