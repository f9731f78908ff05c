from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect

from verification.evidence import leads
from webapp.cases.models import Case
from webapp.corpus.models import Author
from webapp.leads import actions
from webapp.leads.forms import LinkingForm, TimelineForm
from webapp.leads.models import Linking, Timeline
from webapp.pages import Request, bound, page, submit
from webapp.teams.models import Role
from webapp.teams.queries import record_for


def new_timeline(request: Request, author_id: UUID) -> HttpResponse:
    author = record_for(request.user, Author, author_id, Role.INVESTIGATOR)
    form = TimelineForm(author, **bound(request))
    if requested := submit(form, actions.follow, request.user, author):
        return redirect(requested)
    lede = "Follows this author's dated messages through time, and finds where someone else may have begun to write."
    return page(request, author.team, "form.html", form=form, title="Look for a takeover", lede=lede, button="Look")


def timeline(request: Request, timeline_id: UUID) -> HttpResponse:
    timeline = record_for(request.user, Timeline, timeline_id)
    found = timeline.result and leads.Timeline(**timeline.result)
    return page(request, timeline.team, "leads/timeline.html", lead=timeline, found=found)


def new_linking(request: Request, case_id: UUID) -> HttpResponse:
    case = record_for(request.user, Case, case_id, Role.INVESTIGATOR)
    form = LinkingForm(case, **bound(request))
    if requested := submit(form, actions.link, request.user, case):
        return redirect(requested)
    lede = f"Compares each with every other, to find which may share a writer. Up to {leads.MOST_LINKED} in all."
    return page(request, case.team, "form.html", form=form, title=f"Link in {case}", lede=lede, button="Link")


def linking(request: Request, linking_id: UUID) -> HttpResponse:
    linking = record_for(request.user, Linking, linking_id)
    found = linking.result or {"groups": []}
    groups = [group | {"members": [linking.items[each] for each in group["members"]]} for group in found["groups"]]
    chart = found | {"names": [item["name"] for item in linking.items]}
    pairs = len(linking.items) * (len(linking.items) - 1) // 2
    return page(request, linking.team, "leads/linking.html", lead=linking, groups=groups, chart=chart, pairs=pairs)
