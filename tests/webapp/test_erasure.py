import io

import pytest
from django.conf import settings

from tests import writers
from tests.webapp.conftest import content, originals
from verification.bundles.reproduction import reproduce
from verification.evaluation.search import Plan
from verification.methods import catalog
from webapp.audit.queries import faults
from webapp.cases import actions as cases
from webapp.cases import comparison_actions
from webapp.cases.models import Case, Comparison
from webapp.corpus import actions as corpus
from webapp.corpus.models import Author, Document, Exhibit, Population
from webapp.exports import actions as exports
from webapp.exports import bundling
from webapp.jobs.models import Job
from webapp.lab import actions as lab
from webapp.lab import search_actions
from webapp.lab.models import Model, Run
from webapp.leads import actions as leads

SCREENING = comparison_actions.Method()


def erase(cast, subject, **more):
    url = f"{subject.get_absolute_url()}erase/"
    form = cast.owner.browser.get(url).context["form"]
    data = {"seen": form["seen"].value(), "reason": "A court order", "certain": "on"} | more
    return cast.owner.browser.post(url, data, follow=True)


def traces(team, *secrets):
    """In the database's own bytes, and in the team's files."""
    paths = [*settings.HOME.glob("test.sqlite3*"), *(settings.HOME / "files" / str(team.pk)).rglob("*/*")]
    return [
        (path.name, each) for path in paths if path.is_file() for each in secrets if each.encode() in path.read_bytes()
    ]


def bundle(case):
    bundling.write(case, file := io.BytesIO())
    return file


@pytest.mark.django_db(transaction=True)
def test_an_erased_author_leaves_no_trace_but_stubs(cast, casework, ask, drop, store, work):
    texts = {f"Zebedee/{number}.txt": f"{writers.text('Z', number)} Quokka." for number in range(4)}
    store(drop({"all.zip": writers.zipped(texts | writers.folders(["Cy"], 2))}))
    author, by = Author.objects.get(name="Zebedee"), cast.owner
    alone, among = ask(author), ask(casework.ann, author)
    leads.link(by, casework.case, [], [author, casework.bo], SCREENING)
    leads.follow(by, author, "essay", SCREENING)
    exports.request(by, casework.case, "bundle")
    work()
    recipe = catalog.kind("word-cnn").recipe()
    lab.start_run(by, cast.team, "", recipe, [author, casework.bo], "", False)
    search_actions.start(by, cast.team, "", Plan(recipe, {"epochs": "1,2"}), [author, casework.bo], "", False)
    assert traces(cast.team, "Zebedee", "Quokka")

    assert cast.teammate.browser.get(f"{author.get_absolute_url()}erase/").status_code == 404
    assert "shared originals: This field is required" in erase(cast, author).text
    assert "look again" in erase(cast, author, shared_too="erase", seen="stale").text
    assert "Erased. The audit log" in erase(cast, author, shared_too="erase").text
    assert traces(cast.team, "Zebedee", "Quokka") == [] == faults(cast.team)
    assert not Run.objects.exists() and not Job.objects.filter(state="waiting").exists()
    assert "A court order" in cast.team.entry_set.get(action="author.erased").details

    # Erasing does not hide that the comparisons were made, and the others' answers still stand.
    pages = [alone, among, casework.case, Document.objects.filter(author__name="Cy")[0]]
    for url in (*(each.get_absolute_url() for each in pages), f"/teams/{cast.team.pk}/history/"):
        assert cast.viewer.browser.get(url).status_code == 200
    assert cast.viewer.browser.get(f"/cases/{casework.case.pk}/report/").text.count("Erased with its candidate") == 4
    outcome = reproduce(bundle(casework.case))
    assert (outcome.faults, len(outcome.agreed)) == ([], 1)
    assert cast.owner.browser.get(author.get_absolute_url()).status_code == 404
    erased = Exhibit.objects.get(erased=True)
    assert "original was erased" in cast.owner.browser.get(f"/exhibits/{erased.pk}/download/", follow=True).text


@pytest.mark.django_db(transaction=True)
def test_an_erased_case_leaves_its_reference_alone(cast, casework, ask, work):
    case, by = casework.case, cast.owner
    (casework.questioned,) = cases.add_questioned(
        by, case, originals("Wombat", [writers.text("Bo", 8) + " Numbat."]), "essay"
    )
    comparison = ask(casework.ann)
    comparison_actions.review(by, comparison, "returned", "Bilby")
    comparison_actions.run_again(by, comparison)
    cases.add_note(by, case, "Dingo")
    exports.request(by, case, "report")
    other = cases.open_case(by, cast.team, "Another")
    # The same file is evidence there too.
    (kept,) = cases.add_questioned(by, other, originals(None, [writers.text("Ann", 9)]), "essay")
    work()
    erase(cast, case, shared_too="keep")
    assert traces(cast.team, "Wombat", "Numbat", "Bilby", "Dingo", "A letter") == [] == faults(cast.team)
    assert list(Case.objects.all()) == [other] and not Comparison.objects.exists()
    assert content(by.browser.get(f"/exhibits/{kept.exhibit_id}/download/")) == writers.text("Ann", 9).encode()
    assert cast.team.entry_set.get(action="case.erased").subject == "C-1"
    erase(cast, other)
    assert cases.open_case(by, cast.team, "Next").reference == "C-3"


def test_a_population_loses_its_model_with_an_author(cast, casework, ask):
    comparison, model = ask(casework.ann), casework.population.model_set.get()
    extra = corpus.enrol(cast.owner, cast.team, "Extra", False)
    added = corpus.add_known(cast.owner, extra, originals("Extra", writers.texts("Extra", 2)), "essay")
    casework.population.members.add(*(each.current for each in added))
    assert "can never be computed again" in cast.owner.browser.get(f"/authors/{extra.pk}/erase/").text
    erase(cast, extra)
    assert Model.objects.get(pk=model.pk).erased and comparison.answer_set.get().result
    assert Population.objects.get(previous=casework.population).author_count == 6
    assert "was erased" in cast.viewer.browser.get(casework.population.get_absolute_url()).text
    assert "the model M1 was erased" in reproduce(bundle(casework.case)).faults[0]


def test_what_is_in_use_is_archived_and_the_rest_removed(cast, casework, ask):
    ask(casework.ann, model=False)
    browser, known = cast.teammate.browser, casework.ann.document_set.first()
    for each in (casework.ann, known, casework.questioned):
        assert "Past work uses it: 1 comparison" in browser.get(f"{each.get_absolute_url()}remove/").text
        browser.post(f"{each.get_absolute_url()}remove/")
        each.refresh_from_db()
        assert each.archived
    assert "Ann" not in browser.get(f"/cases/{casework.case.pk}/compare/").text
    browser.post(f"/authors/{casework.bo.pk}/remove/")
    assert not Author.objects.filter(name="Bo") and not Exhibit.objects.filter(name__startswith="Bo")
