"""The part of a report that says where each text came from, and what was excluded from it."""

from collections import defaultdict
from collections.abc import Iterator

from verification.intake.records import Reason
from verification.text.showing import apart
from verification.text.tokens import count_words
from webapp.cases import facts
from webapp.corpus.models import Version
from webapp.exports import blocks
from webapp.exports.blocks import Block
from webapp.exports.contents import Contents

_PROVENANCE = {"source": "From", "supplied_by": "Supplied by", "received": "Received"}
_RULES = frozenset(Reason)
_OPENING = 120


def _opening(text: str) -> str:
    words = " ".join(text[: 2 * _OPENING].split())
    return f"“{apart(words[:_OPENING] + '…' * (len(words) > _OPENING))}”"


def of(contents: Contents) -> Iterator[Block]:
    documents, exclusions = [], list[list[str]]()
    for label, version in contents.versions():
        document = version.document
        role = (
            f"Known, by {apart(document.author.name)}" if document.author else f"Questioned: {_opening(version.text)}"
        )
        origin = [f"{_PROVENANCE[name]} {apart(str(value))}" for name, value in document.provenance.items()]
        origin += [f"Sent as {apart(document.extraction.sender)}"] * bool(document.extraction.sender)
        origin += ["Typed from a scan"] * document.extraction.transcribed
        title = f"{apart(document.title)}, version {version.number}\n{role}"
        exhibit = contents.exhibits[document.exhibit_id]
        documents.append([label, title, f"{version.words:,}", exhibit, "\n".join(origin) or "Not recorded"])
        exclusions += ([label, *row] for row in _excluded(version))

    yield blocks.heading(2, "Exhibits")
    yield blocks.table(
        {"No.": 1, "File and SHA-256": 10, "Added by": 4},
        (
            [
                label,
                f"{apart(each.name)}, {each.size:,} bytes{', since erased' * each.erased}\n{each.sha256}",
                facts.done(each.created_by, each.created_at),
            ]
            for label, each in contents.originals.items()
        ),
    )
    yield blocks.heading(2, "Documents")
    yield blocks.table({"No.": 1, "Document": 7, "Words": 1.3, "Exhibit": 1.4, "Provenance": 4.5}, documents)
    yield blocks.heading(2, "What was excluded, and why")
    if not exclusions:
        yield blocks.paragraph(
            "Nothing was excluded when these documents were read. Each answer's checks may say more."
        )
        return
    yield blocks.paragraph(
        "These passages were not measured. Those that a rule found are counted, with the first as an example. Those "
        "that a person excluded are listed. Each answer's checks say what else it left out."
    )
    yield blocks.table({"No.": 1, "Reason": 4, "Passages": 1.6, "Words": 1.3, "Begins": 7}, exclusions)


def _excluded(version: Version) -> Iterator[list[str]]:
    whole, by_reason = version.document.extraction.text, defaultdict(list)
    for start, end, reason in version.marked:
        by_reason[reason].append(whole[start:end])
    earlier = version.document.version_set.filter(number__gt=1, number__lte=version.number).order_by("number")
    changes = list(earlier.select_related("created_by").defer("text", "exclusions")) if version.number > 1 else []
    for reason, passages in by_reason.items():
        by = [facts.done(each.created_by, each.created_at) for each in changes if each.change == f"Excluded: {reason}"]
        shown = dict.fromkeys(map(_opening, passages if by or reason not in _RULES else passages[:1]))
        words = sum(map(count_words, passages))
        yield ["\n".join([apart(reason), *by]), f"{len(passages):,}", f"{words:,}", "\n".join(shown)]
    for each in changes:
        if each.change.startswith("Restored"):
            yield [
                f"{apart(each.change)}\n{facts.done(each.created_by, each.created_at)}",
                "1",
                "",
                "Put back, and measured",
            ]
