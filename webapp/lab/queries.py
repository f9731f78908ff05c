from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db.models import Count, F, Max, Q, QuerySet

from verification.evaluation.search import Outcome
from verification.methods import catalog, cost
from webapp.corpus.models import Author, Population
from webapp.jobs.models import OPEN, Job, Queue, State
from webapp.lab.models import Model, Run, Search, Split
from webapp.teams.models import Team

FIGURES = ("accuracy", "f1", "eer", "cllr")


def default_model(population: Population) -> Model:
    return Model.objects.select_related("job").get(population=population, kind=catalog.DEFAULT)


def trained_models(team: Team) -> QuerySet[Model]:
    saved = Model.objects.filter(team=team, population=None, job__state=State.DONE).exclude(sha256="")
    return saved.defer("validation").order_by("-created_at")


def uploaded_models(team: Team) -> QuerySet[Model]:
    return (
        Model.objects.filter(team=team, authors__isnull=False, erased=False)
        .select_related("job")
        .order_by("-created_at")
    )


def names_in(model: Model) -> dict[str, str]:
    """The present names of the model's own authors, by id."""
    if model.authors is not None:
        return model.authors
    versions = model.population.members if model.population else model.run.split.documents
    return {str(pk): name for pk, name in versions.values_list("document__author", "document__author__name").distinct()}


def runs(team: Team) -> QuerySet[Run]:
    """With their headline figures, and without the long lists in their evaluations."""
    found = Run.objects.filter(team=team).select_related("model__job", "created_by", "split")
    figures = {name: F(f"evaluation__{name}") for name in FIGURES}
    return found.annotate(**figures).defer("evaluation", "model__validation").order_by("-created_at")


def searches(team: Team) -> QuerySet[Search]:
    open_runs = Count("run", filter=Q(run__model__job__state__in=OPEN))
    return Search.objects.filter(team=team).annotate(open_runs=open_runs).order_by("-created_at")


def runs_of(search: Search) -> list[Run]:
    return list(search.run_set.select_related("model__job").order_by("number"))


def outcomes(search: Search) -> list[Outcome]:
    return [Outcome(**run.outcome) for run in runs_of(search) if run.outcome]


def best_run(among: Iterable[Run]) -> Run | None:
    ended = {run: Outcome(**run.outcome).merit for run in among if run.outcome}
    return max(ended, key=ended.__getitem__, default=None)


def leaderboards(team: Team) -> list[tuple[Split, list[dict[str, Any]]]]:
    """For each split, latest first, its tested runs and its yardstick, best first."""
    boards: dict[Split, list[dict[str, Any]]] = {}
    for run in runs(team).filter(search=None, model__job__state=State.DONE).select_related("split__yardstick_job"):
        figures = {name: getattr(run, name) for name in FIGURES}
        boards.setdefault(run.split, []).append({"run": run, "job": run.model.job} | figures)
    for split, rows in boards.items():
        if split.yardstick:
            rows.append({"job": split.yardstick_job} | split.yardstick)
            for row in rows[:-1]:
                row["lead"] = 100 * (row["accuracy"] - split.yardstick["accuracy"])
        rows.sort(key=lambda row: (-row["accuracy"], row["eer"]))
    return list(boards.items())


def curves(run: Run) -> Sequence[Any]:
    return list(run.model.job.event_set.filter(name="metric").order_by("id").values_list("data", flat=True))


def activity(team: Team) -> str:
    """Changes whenever a page of the Lab would, and is empty once nothing more will happen."""
    jobs = Job.objects.filter(team=team).exclude(queue=Queue.COMPARE)
    found = jobs.aggregate(
        open=Count("pk", filter=Q(state__in=OPEN)),
        started=Max("started_at"),
        chosen=Count("model__run__changes"),
    )
    return "-".join(map(str, found.values())) if found["open"] else ""


def slowness(team: Team, kind: str) -> float:
    """The time of the team's last run of the kind over its own estimate, which takes in the machine."""
    done = Run.objects.filter(team=team, model__kind=kind, model__job__state=State.DONE, model__job__attempt=1)
    last = done.filter(search=None, cross_validation="").order_by("-created_at").first()
    return (last.model.job.seconds or 0) / cost.seconds(last.model.recipe, last.split.words) if last else 1


def aliases(author: Author, names: Mapping[str, str]) -> list[str]:
    """Those of a model's own authors who are this one, or have the same name."""
    return [pk for pk, name in names.items() if pk == str(author.pk) or name.casefold() == author.name.casefold()]
