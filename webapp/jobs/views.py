from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from webapp.jobs import actions, queries
from webapp.jobs.models import Job
from webapp.pages import Request
from webapp.teams.models import Role
from webapp.teams.queries import record_for


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    missing = queries.queues_without_worker()
    return JsonResponse({"ready": not missing, "waiting_for": missing}, status=503 if missing else 200)


@require_POST
def cancel(request: Request, job_id: UUID) -> HttpResponse:
    job = record_for(request.user, Job, job_id, Role.INVESTIGATOR)
    actions.cancel(request.user, job)
    return redirect(job.url)
