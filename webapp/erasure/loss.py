"""All that would go with a case, an author or a document. The page that warns and the action that deletes share it."""

import hashlib
from collections.abc import Sequence
from typing import Any

from django.db.models import Q

from webapp.cases.models import Answer, Case, Comparison, Note, Review
from webapp.corpus.models import Author, Document, Exhibit, Population, Version
from webapp.exports.models import Export, Kind
from webapp.lab.models import Model, Run, Search, Split
from webapp.leads.models import Linking, Timeline
from webapp.uploads.models import Upload

Subject = Case | Author | Document


class Loss:
    def __init__(self, subject: Subject) -> None:
        self.subject, self.team = subject, subject.team
        cases = [subject] if isinstance(subject, Case) else []
        authors = [subject] if isinstance(subject, Author) else []
        if isinstance(subject, Case):
            documents = subject.questioned.exclude(case__in=self.team.case_set.exclude(pk=subject.pk))
        else:
            documents = Document.objects.filter(Q(author=subject) if authors else Q(pk=subject.pk))
        versions = Version.objects.filter(document__in=documents)
        self.documents = list(documents.order_by("title"))

        exhibits = Exhibit.objects.filter(pk__in=documents.values("exhibit")).order_by("name")
        needed = Document.objects.filter(team=self.team).exclude(pk__in=documents).values("exhibit")
        self.exhibits = list(exhibits.exclude(pk__in=needed))
        # Others' documents come from the same bytes, under this name or another.
        same_bytes = Exhibit.objects.filter(team=self.team, sha256__in=exhibits.values("sha256"), erased=False)
        self.shared = list(same_bytes.filter(pk__in=needed).order_by("name"))

        self.notes = list(Note.objects.filter(case__in=cases))
        self.comparisons = list(Comparison.objects.filter(Q(case__in=cases) | Q(questioned__in=versions)))
        self.reviews = list(Review.objects.filter(comparison__case__in=cases))
        about = Answer.objects.filter(Q(author__in=authors) | Q(known__in=versions)).values("pk")
        self.answers = list(Answer.objects.filter(pk__in=about).select_related("comparison__case").defer("explanation"))
        self.linkings = _each(Linking, Q(case__in=cases) | Q(versions__in=versions))
        self.timelines = _each(Timeline, Q(versions__in=versions))

        self.populations = _each(Population, Q(members__in=versions))
        self.splits = _each(Split, Q(documents__in=versions))
        self.searches = _each(Search, Q(split__in=self.splits))
        self.runs = _each(Run, Q(split__in=self.splits))
        # A model of the team's own that was downloaded and uploaded again still goes by its authors' ids.
        uploaded = Q(team=self.team, authors__has_key=str(subject.pk))
        self.models = _each(Model, Q(population__in=self.populations) | Q(run__in=self.runs) | uploaded, erased=False)
        # These keep their answers, and lose their model.
        self.orphans = _each(Comparison, Q(model__in=self.models))

        named = {each.comparison.case_id for each in self.answers} | {each.case_id for each in self.linkings}
        modelled = Q(case__comparison__model__in=self.models) | Q(case__linking__model__in=self.models)
        self.exports = _each(Export, Q(case__in=[*cases, *named]) | Q(modelled, kind=Kind.BUNDLE))
        own = Q(case__in=cases) | Q(author__in=authors) | Q(team=self.team, plan__case=str(subject.pk))
        self.own_uploads = _each(Upload, own)
        # Their records name each sender.
        self.uploads = _each(Upload, own | Q(documents__in=documents))

    @property
    def users(self) -> dict[str, int]:
        """What keeps the subject from being removed."""
        counts = {
            "comparison": len({*self.comparisons, *(each.comparison for each in self.answers)}),
            "population": len(self.populations),
            "run": len(self.runs),
            "linking": len(self.linkings),
            "timeline": len(self.timelines),
        }
        return {name: count for name, count in counts.items() if count}

    def listed(self) -> list[tuple[str, Sequence[object]]]:
        answers = [f"{each.comparison}{' (a closed case)' * each.comparison.case.is_closed}" for each in self.answers]
        parts: dict[str, Sequence[object]] = {
            "Documents, with all their versions": self.documents,
            "Exhibits, with their files": self.exhibits,
            "Comparisons": self.comparisons,
            "Answers, whose rows stay as “Erased”": answers,
            "Reviews": self.reviews,
            "Notes": self.notes,
            "Linkings and timelines": [*self.linkings, *self.timelines],
            "Places in populations": self.populations,
            "Models that learned from these texts": self.models,
            "Runs and searches": [*self.runs, *self.searches],
            "Stored reports and bundles": self.exports,
            "Records of uploads": self.uploads,
        }
        return [(title, items) for title, items in parts.items() if items]

    @property
    def fingerprint(self) -> str:
        """Changes if anything is added to the loss."""
        ids = sorted(str(each.pk) for items in vars(self).values() if isinstance(items, list) for each in items)
        return hashlib.sha256("".join(ids).encode()).hexdigest()


def _each(model: Any, condition: Q, **more: Any) -> list[Any]:
    """Once each, however many of the versions it has."""
    return list(
        model.objects.filter(pk__in=model.objects.filter(condition, **more).values("pk")).order_by("created_at")
    )
