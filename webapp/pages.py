"""What all views share."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from django.forms import BaseForm, Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from verification.errors import InputError
from webapp.teams.models import Membership, Role, Team, User

PAGE_SIZE = 50

# Each section's route, its label, and what the addresses of its pages hold.
_SECTIONS = [
    ("home", "Home", ()),
    ("uploads", "Uploads", ("/uploads/",)),
    ("cases", "Cases", ("/cases/", "/comparisons/", "/linkings/")),
    ("authors", "Authors", ("/authors/", "/documents/", "/timelines/")),
    ("populations", "Populations", ("/populations/",)),
    ("history", "History", ("/history/",)),
    ("lab", "Lab", ("/lab/", "/runs/", "/searches/")),
    ("members", "Team", ("/members/", "/tokens/", "/log/")),
]


class Request(HttpRequest):
    """A request that has passed the sign-in middleware."""

    user: User


def page(request: Request, team: Team | None, template: str, **context: Any) -> HttpResponse:
    memberships = list(Membership.objects.filter(user=request.user).select_related("team").order_by("team__name"))
    role = next((each.role for each in memberships if each.team == team), 0)
    if team and request.session.get("team") != str(team.pk):
        request.session["team"] = str(team.pk)
    shell = {
        "team": team,
        "memberships": memberships,
        "can_edit": role >= Role.INVESTIGATOR,
        "is_owner": role == Role.OWNER,
        "sections": [(name, label) for name, label, _ in _SECTIONS if team],
        "section": next((name for name, _, parts in _SECTIONS if any(part in request.path for part in parts)), "home"),
    }
    return render(request, template, shell | context)


def bound(request: HttpRequest) -> dict[str, Any]:
    """A form's arguments: empty for a GET."""
    return {"data": request.POST, "files": request.FILES} if request.method == "POST" else {}


def role_for(request: HttpRequest) -> Role:
    """For a page that anyone may read, and whose own form changes something."""
    return Role.INVESTIGATOR if request.method == "POST" else Role.VIEWER


def number_in(request: HttpRequest, name: str, default: int) -> int:
    """A whole number from the address's query."""
    value = request.GET.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 10 else default


def submit(form: BaseForm, action: Callable[..., Any], *arguments: Any) -> Any:
    """The action's result for a valid form. Otherwise None, with the cause among the form's errors."""
    if not form.is_valid():
        return None
    try:
        return action(*arguments, **form.cleaned_data)
    except InputError as error:
        form.add_error(None, str(error))
        return None


def press(request: HttpRequest, form: BaseForm | None, action: Callable[..., Any], *arguments: Any) -> Any:
    """As `submit`, for a button or a small form that leads to another page, where any cause is then shown."""
    form = Form({}) if form is None else form
    result = submit(form, action, *arguments)
    for name, errors in form.errors.items():
        messages.error(request, (f"{form[name].label}: " if name in form.fields else "") + " ".join(map(str, errors)))
    return result


def unchanged(request: HttpRequest, state: str) -> bool:
    """Whether a page that polls has seen all there is."""
    return bool(state) and request.headers.get("X-Seen") == state


def refusal_of(exception: BaseException | None) -> str | None:
    causes: dict[type, str] = {
        TooManyFilesSent: f"One upload may hold {settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files. Zip them instead.",
        RequestDataTooBig: f"Pasted text may be {settings.DATA_UPLOAD_MAX_MEMORY_SIZE >> 20} MB at most.",
    }
    return causes.get(type(exception))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render(request, "400.html", {"cause": refusal_of(exception)}, status=400)
