"""All that a case's comparisons and linkings rest on, labelled alike in its report and its bundle."""

from collections.abc import Iterator
from functools import cached_property
from uuid import UUID

from django.db.models import Prefetch, Q, QuerySet

from webapp.audit.queries import head
from webapp.cases.models import Answer, Case
from webapp.corpus.models import Author, Document, Exhibit, Version
from webapp.lab.models import Model
from webapp.lab.queries import names_in


class Contents:
    def __init__(self, case: Case) -> None:
        self.case = case
        answers = Answer.objects.order_by("name").prefetch_related(Prefetch("known", Version.objects.only("pk")))
        self.comparisons = list(
            case.comparison_set.select_related("job", "created_by", "questioned", "model__population")
            .defer("questioned__text", "model__validation")
            .prefetch_related(Prefetch("answer_set", answers), "review_set__created_by")
            .order_by("created_at")
        )
        self.linkings = list(case.linking_set.select_related("job", "created_by", "model").order_by("created_at"))
        self._versions = Version.objects.filter(
            Q(pk__in=case.questioned.values("current"))
            | Q(pk__in=case.comparison_set.values("questioned"))
            | Q(pk__in=Answer.objects.filter(comparison__case=case).values("known"))
            | Q(pk__in=case.linking_set.values("versions"))
        )
        # The questioned ones first.
        rows = self._versions.values_list("document__author__name", "document__title", "pk", "document__exhibit")
        ordered = sorted(rows, key=lambda row: (row[0] or "", *row[1:3]))
        self.documents = {row[2]: f"D{number}" for number, row in enumerate(ordered, 1)}
        self.exhibits = {pk: f"E{number}" for number, pk in enumerate(dict.fromkeys(row[3] for row in ordered), 1)}
        used = [each.model for each in self.comparisons] + [each.model for each in self.linkings]
        self.models = {model: f"M{number}" for number, model in enumerate(dict.fromkeys(filter(None, used)), 1)}
        # Read last, so that it covers all of the above.
        self.head = head(case.team)

    def versions(self) -> Iterator[tuple[str, Version]]:
        """A few at a time, since they hold the texts."""
        found = Version.objects.select_related("document__extraction", "document__author", "created_by")
        ids = list(self.documents)
        for start in range(0, len(ids), 200):
            some = found.in_bulk(ids[start : start + 200])
            yield from ((self.documents[pk], some[pk]) for pk in ids[start : start + 200])

    @cached_property
    def originals(self) -> dict[str, Exhibit]:
        found = Exhibit.objects.select_related("created_by").in_bulk(self.exhibits)
        return {label: found[pk] for pk, label in self.exhibits.items()}

    def label(self, model: Model | None) -> str | None:
        return self.models[model] if model else None

    def writers(self) -> QuerySet[Author]:
        """Those whose known documents were used."""
        return Author.objects.filter(pk__in=self._versions.values("document__author")).order_by("name")

    def modelled(self) -> list[tuple[Model, list[str]]]:
        return [(model, sorted(names_in(model).values())) for model in self.models if not model.erased]

    def whole_files(self) -> list[Exhibit]:
        """The exhibits that leave, and may hold more than their documents do: chats, mailboxes, zips."""
        messages = self._versions.exclude(
            document__extraction__messages__0__2="", document__extraction__messages__0__4=""
        )
        holding = set(messages.values_list("document__exhibit", flat=True))
        return [each for each in self.originals.values() if each.pk in holding and each.pk not in self.withheld]

    @cached_property
    def withheld(self) -> dict[UUID, str]:
        """The exhibits that stay behind, with the reason."""
        inside = Document.objects.filter(pk__in=self._versions.values("document"))
        populations = Version.objects.filter(population__model__in=[each for each in self.models if not each.erased])
        outside = (
            Document.objects.filter(exhibit__in=inside.values("exhibit"))
            .exclude(pk__in=inside)
            .exclude(author__in=self.writers())
            .exclude(author__in=populations.values("document__author"))
            .exclude(extraction__text__in=inside.values("extraction__text"))
        )
        shared = "It also holds writing that is no part of this case."
        found = dict.fromkeys(outside.values_list("exhibit", flat=True), shared)
        return found | {each.pk: "Its file was erased." for each in self.originals.values() if each.erased}
