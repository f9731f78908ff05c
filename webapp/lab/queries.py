from django.db.models import QuerySet

from verification.methods import catalog
from webapp.corpus.models import Population
from webapp.jobs.models import State
from webapp.lab.models import Model, Run
from webapp.teams.models import Team


def default_model(population: Population) -> Model:
    return Model.objects.select_related("job").get(population=population, kind=catalog.DEFAULT)


def trained_models(team: Team) -> QuerySet[Model]:
    return Model.objects.filter(team=team, run__isnull=False, job__state=State.DONE).order_by("-created_at")


def names_in(model: Model) -> dict[str, str]:
    """The present names of the model's own authors, by id."""
    versions = model.population.members if model.population else model.run.documents
    return {str(pk): name for pk, name in versions.values_list("document__author", "document__author__name").distinct()}


def runs(team: Team) -> QuerySet[Run]:
    return Run.objects.filter(team=team).select_related("model__job", "created_by").order_by("-created_at")
