from uuid import UUID

from django.db.models import Count, Sum
from django.http import HttpResponse
from django.shortcuts import redirect

from verification.evidence.requirements import FEWEST_AUTHORS
from webapp.corpus import queries
from webapp.corpus.forms import PopulationForm
from webapp.corpus.models import Population
from webapp.lab.queries import default_model, names_in
from webapp.pages import Request, bound, page, submit
from webapp.teams.models import Role, Team
from webapp.teams.queries import record_for, team_for
from webapp.uploads import entrances


def populations(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id)
    rows = [(population, default_model(population)) for population in queries.populations(team)]
    return page(request, team, "corpus/populations.html", rows=rows, fewest=FEWEST_AUTHORS)


def new_population(request: Request, team_id: UUID) -> HttpResponse:
    return _build(request, team_for(request.user, team_id, Role.INVESTIGATOR), None)


def revise(request: Request, population_id: UUID) -> HttpResponse:
    previous = record_for(request.user, Population, population_id, Role.INVESTIGATOR)
    return _build(request, previous.team, previous)


def _build(request: Request, team: Team, previous: Population | None) -> HttpResponse:
    form = PopulationForm(team, previous, **bound(request))
    if built := submit(form, entrances.build_population, request.user, team, previous):
        return redirect(built)
    lede = (
        f"Writing by {FEWEST_AUTHORS} or more other people, of the same kind and language as your case. "
        "Thirty people with several texts each allow much stronger answers."
    )
    title = f"Revise {previous.name}" if previous else "New population"
    return page(request, team, "form.html", form=form, title=title, lede=lede, button="Build population")


def population(request: Request, population_id: UUID) -> HttpResponse:
    population = record_for(request.user, Population, population_id)
    writers = (
        population.members.values("document__author", "document__author__name")
        .annotate(documents=Count("pk"), total=Sum("words"))
        .order_by("document__author__name")
    )
    model = default_model(population)
    points = model.validation["map"] if model.validation else {}
    places = [[name, *points[author]] for author, name in names_in(model).items() if author in points]
    context = {"population": population, "model": model, "writers": writers, "places": places}
    return page(request, population.team, "corpus/population.html", **context)
