"""An answer and what went into it, in words, for the report and for two answers side by side."""

from datetime import datetime

from django.db.models import Count, Sum
from django.template.defaultfilters import pluralize

from verification.evidence import answer as evidence
from verification.text.showing import apart
from webapp.cases.models import Answer, Comparison, Finding
from webapp.lab.models import Model
from webapp.tags import percent, ratio
from webapp.teams.models import User

_KINDS = {"calibrated": "Calibrated likelihood ratio", "screening": "Screening result", "declined": "Declined"}


def done(by: User | None, at: datetime) -> str:
    return f"{apart(by.name) if by else 'A command'}, {at.day} {at:%b %Y, %H:%M} UTC"


def counted(number: int, what: str) -> str:
    return f"{number:,} {what}{pluralize(number)}"


def method(model: Model | None) -> dict[str, str]:
    if not model:
        return {"Method": "Screening, with no population"}
    found = {"Method": model.kind + ("" if model.population else f": {apart(model.name)}")}
    if population := model.population:
        size = f"{population.author_count:,} authors, {population.words:,} words"
        found["Population"] = f"{apart(population.name)}, version {population.version}: {population.genre}, {size}"
    settings = ", ".join(f"{name} {apart(str(value))}" for name, value in sorted(model.settings.items()))
    return found | {"Settings": settings, "Seed": str(model.seed)}


def asked(comparison: Comparison) -> dict[str, str]:
    text = comparison.questioned
    reviews = [
        f"{each.get_verdict_display()} by {done(each.created_by, each.created_at)}: {apart(each.reason)}"
        for each in comparison.review_set.all()
    ]
    return {
        "Questioned": f"{apart(comparison.title)}: {comparison.genre}, {text.words:,} words, version {text.number}",
        **method(comparison.model),
        "Penmark version": comparison.engine,
        "Examiner": done(comparison.created_by, comparison.created_at),
        "Review": "\n".join(reviews) or "Not reviewed",
    }


def wording(answer: Answer) -> str:
    if not answer.result:
        state = answer.comparison.job.get_state_display()
        return "Erased with its candidate" if answer.finding == Finding.ERASED else f"No answer: {state.lower()}"
    strength, finding = answer.result["strength"], answer.result["finding"]
    said = f"{strength.capitalize()} support: {finding} author" if strength else finding.capitalize()
    return said + " (screening)" * (answer.result["kind"] == "screening")


def answered(answer: Answer) -> dict[str, str]:
    known = answer.known.aggregate(documents=Count("pk"), words=Sum("words", default=0))
    amount = f"{counted(known['documents'], 'document')}, {known['words']:,} words: {', '.join(answer.genres)}"
    found = {"Known": amount if known["documents"] else "", "Finding": wording(answer)}
    if not answer.result:
        return found
    result = evidence.Answer(**answer.result)
    found |= {"Kind of answer": _KINDS[result.kind], "Why": result.reason, "Remedy": result.remedy}
    if trials := result.validation:
        lower, upper = map(ratio, result.limits)
        found |= {
            "Likelihood ratio": f"{ratio(result.log10_lr)} (log10 {result.log10_lr:.3f})",
            "Supported range": f"{lower} to {upper}",
            "Words measured": f"{result.known_words:,} known, {result.questioned_words:,} questioned",
            "Validation": f"In {trials.source}, {percent(trials.false_alarms)} of {sum(trials.different):,} "
            f"different-author pairs and {percent(trials.misses)} of {sum(trials.same):,} same-author pairs pointed "
            f"the wrong way. Equal error rate {percent(trials.eer)}, Cllr {trials.cllr:.2f}.",
            "Checks": "\n".join(apart(each, isolated=False) for each in result.checks)
            or "Nothing was left out or changed.",
        }
    return {name: value for name, value in found.items() if value}


def of(answer: Answer) -> dict[str, str]:
    comparison = answer.comparison
    return {"Case": apart(str(comparison.case)), "Candidate": apart(answer.name)} | asked(comparison) | answered(answer)
