"""What a case's report says. It has no options, so that nothing unfavourable can be left out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from uuid import UUID

from django.utils import timezone

from verification.evidence import answer as evidence
from verification.evidence import scale
from verification.methods import catalog
from verification.text.showing import apart
from webapp.cases import facts
from webapp.cases.facts import counted
from webapp.cases.models import Answer, Case, Comparison
from webapp.exports import blocks, custody
from webapp.exports.blocks import Block
from webapp.exports.contents import Contents
from webapp.leads.models import Linking
from webapp.tags import percent, ratio
from webapp.teams.models import User

_LIMITS = (
    "A likelihood ratio is not the probability that anyone wrote a text. That depends on all the other evidence too.",
    "Deliberate disguise, imitation, editing by others and machine rewriting can defeat the method.",
    "The known documents are taken to be the candidate's own. If one is not, the answer may be wrong.",
    "A calibrated ratio holds for writers like those of its population, in that genre and language.",
    "A screening result had no population that fits. It stays between 1/10 and 10, and only says where to look.",
    "Ratios from the same texts are not independent, and must not be multiplied.",
    "The more candidates are tried, the likelier it is that one matches by chance. A ranking identifies nobody.",
)
_METHOD = (
    "A model scores how alike the known and questioned texts are, against how alike other people's are. The score "
    "becomes a likelihood ratio through trials whose answer is known, at the lengths of the case's texts. The ratio is "
    "held within what those trials can support, and is held back further if the population may not fit."
)


def of(case: Case, by: User | None) -> list[Block]:
    contents = Contents(case)
    return [
        *_cover(contents, by),
        *_summary(contents),
        *_reading(),
        *_comparisons(contents),
        *(block for each in enumerate(contents.linkings, 1) for block in _linking(contents, *each)),
        *custody.of(contents),
        *_methods(contents),
    ]


def _names(people: Iterable[User | None]) -> str:
    return ", ".join(sorted({apart(each.name) if each else "A command" for each in people}))


def _cover(contents: Contents, by: User | None) -> Iterator[Block]:
    case, reviews = contents.case, [review for each in contents.comparisons for review in each.review_set.all()]
    yield blocks.heading(1, f"Authorship report: {apart(case.reference)}")
    yield blocks.facts(
        {
            "Case": apart(case.title),
            "Team": apart(case.team.name),
            "Status": case.get_status_display()
            + (f", assigned to {apart(case.assignee.name)}" if case.assignee else ""),
            "Examiners": _names(each.created_by for each in contents.comparisons) or "None",
            "Reviewers": _names(each.created_by for each in reviews) or "None",
            "Report made by": facts.done(by, timezone.now()),
            "Head of the audit log": f"Entry {contents.head.number:,}\n{contents.head.sha256}",
        }
    )


def _ranked(comparison: Comparison) -> list[Answer]:
    return sorted(comparison.answer_set.all(), key=lambda each: each.rank)


def _summary(contents: Contents) -> Iterator[Block]:
    yield blocks.heading(2, "Findings")
    if not contents.comparisons:
        yield blocks.paragraph("No comparison has been run in this case.")
        return
    yield blocks.paragraph(
        f"This is every comparison that was run in the case, whatever it found: {len(contents.comparisons):,} in all. "
        "A likelihood ratio (LR) above 1 supports the same author, and one below 1 a different author."
    )
    rows = []
    for number, comparison in enumerate(contents.comparisons, 1):
        verdicts = ["Not reviewed", *(each.get_verdict_display() for each in comparison.review_set.all())]
        questioned = f"{apart(comparison.title)} ({contents.documents[comparison.questioned_id]})"
        for answer in _ranked(comparison):
            lr = "" if answer.log10_lr is None else ratio(answer.log10_lr)
            rows.append([str(number), questioned, apart(answer.name), lr, facts.wording(answer), verdicts[-1]])
    yield blocks.table({"No.": 1, "Questioned": 4, "Candidate": 4, "LR": 1.5, "Finding": 5, "Review": 2.5}, rows)


def _reading() -> Iterator[Block]:
    yield blocks.heading(2, "How to read them")
    yield blocks.paragraph(
        "Each answer weighs two propositions: that the candidate wrote the questioned text, and that someone else did. "
        "The ratio says how many times more likely the writing is under the first than under the second. Its wording "
        "follows the ENFSI verbal scale, and a ratio of 1/N is worded as N is, for a different author."
    )
    edges = [f"{edge:,}" for edge in scale.GRADES]
    spans = [f"1 to {edges[0]}", *(f"{low} to {high}" for low, high in pairwise(edges)), f"Over {edges[-1]}"]
    grades = ["Neither side", *map(str.capitalize, scale.GRADES.values())]
    yield blocks.table({"Ratio": 1, "Support": 2}, zip(spans, grades, strict=True))
    yield blocks.heading(3, "Limits")
    yield blocks.points(*_LIMITS)


def _comparisons(contents: Contents) -> Iterator[Block]:
    tried = defaultdict[UUID, set[UUID]](set)
    for comparison in contents.comparisons:
        tried[comparison.questioned.document_id] |= {each.author_id for each in comparison.answer_set.all()}
    for number, comparison in enumerate(contents.comparisons, 1):
        answers = _ranked(comparison)
        who = apart(answers[0].name) if len(answers) == 1 else f"one of {len(answers):,} candidates"
        yield blocks.heading(2, f"Comparison {number}: did {who} write “{apart(comparison.title)}”?")
        asked = facts.asked(comparison)
        asked["Questioned"] += f" ({contents.documents[comparison.questioned_id]})"
        asked["Method"] += f" ({contents.label(comparison.model)})" * bool(comparison.model)
        asked["Not answered"] = apart(comparison.job.error)
        if comparison.prior and comparison.none_of_these is not None:
            asked["None of these"] = (
                f"Probability {percent(comparison.none_of_these)}. The probabilities start from "
                f"{percent(comparison.prior)} for none of the candidates, with the rest shared evenly, and use no "
                "other evidence."
            )
        yield blocks.facts(asked)
        for answer in answers:
            yield from _answer(contents, answer, len(tried[comparison.questioned.document_id]))


def _answer(contents: Contents, answer: Answer, tried: int) -> Iterator[Block]:
    rank = f", ranked {answer.rank}" * (answer.comparison.candidate_count > 1 and answer.log10_lr is not None)
    yield blocks.heading(3, apart(answer.name) + rank)
    said = {"Propositions": "1. {}.\n2. {}.".format(*_propositions(answer))} | facts.answered(answer)
    if known := [contents.documents[each.pk] for each in answer.known.all()]:
        said["Known"] += f" ({_ranges(known)})"
    if answer.result:
        result, explanation = evidence.Answer(**answer.result), answer.explanation or {}
        yield blocks.finding(apart(result.sentence, isolated=False))
        if tried > 1 and (false_lead := result.false_lead(tried)):
            said["Candidates tried"] = (
                f"{tried:,} against this text in this case. If all were innocent, the chance that one or more would "
                f"still reach this ratio is {percent(false_lead)}."
            )
        said["Probability"] = "" if answer.probability is None else percent(answer.probability)
        said["Second opinions"] = ", ".join(
            f"{e['title']} {ratio(e['log10_lr'])}" for e in explanation.get("opinions", [])
        )
        said["Warnings"] = "\n".join(explanation.get("warnings", []))
    yield blocks.facts(said)


def _propositions(answer: Answer) -> tuple[str, str]:
    same, different = scale.propositions(apart(answer.name))
    return same, different.capitalize()


def _ranges(labels: list[str]) -> str:
    """D2, D3, D4 and D7 as D2 to D4, D7."""
    numbers = enumerate(sorted(int(label[1:]) for label in labels))
    runs = [[number for _, number in run] for _, run in groupby(numbers, lambda pair: pair[1] - pair[0])]
    return ", ".join(f"D{run[0]}" + f" to D{run[-1]}" * (len(run) > 1) for run in runs)


def _linking(contents: Contents, number: int, linking: Linking) -> Iterator[Block]:
    yield blocks.heading(2, f"Linking {number}: a lead, and no evidence")
    names, found = [apart(item["name"]) for item in linking.items], linking.result or {"groups": []}
    groups = [
        f"{'; '.join(names[each] for each in group['members'])} (mean LR {ratio(group['mean'])})"
        for group in found["groups"]
    ]
    yield blocks.facts(
        {
            "Each compared with each": "; ".join(names),
            "Documents": _ranges([contents.documents[each] for item in linking.items for each in item["versions"]]),
            "Method": contents.label(linking.model) or "Screening, with no population",
            "Examiner": facts.done(linking.created_by, linking.created_at),
            "May share a writer": "\n".join(groups)
            or ("No group" if linking.result else f"No answer: {linking.job.state}"),
        }
    )


def _methods(contents: Contents) -> Iterator[Block]:
    yield blocks.heading(2, "Method and populations")
    yield blocks.paragraph(_METHOD)
    for model, label in contents.models.items():
        yield blocks.heading(3, f"{label}: {apart(model.name)}")
        said = facts.method(model) | {"What it does": catalog.kind(model.kind).summary}
        if trials := model.validation:
            said["Validation"] = (
                f"{counted(sum(trials['same']) + sum(trials['different']), 'trial')} of all lengths. "
                f"Equal error rate {percent(trials['eer'])}, Cllr {trials['cllr']:.2f}."
            )
        if model.authors is not None:
            said["Origin"] = "It was uploaded with its calibration, which was not checked here."
        if model.erased:
            said["Erased"] = "With one of its authors, so its answers can no longer be computed again."
        yield blocks.facts(said | {"SHA-256": model.sha256})
    yield blocks.heading(2, "Checking this report")
    yield blocks.paragraph(
        "The case's bundle holds these documents, models and answers under the same labels. The command “penmark "
        "reproduce” checks its hashes and computes every answer again. The team's audit log must still hold the head "
        "that is printed at the top: if it does not, it has been cut short or rewritten."
    )
