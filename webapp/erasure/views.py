from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from webapp.cases.models import Case
from webapp.corpus.models import Author, Document
from webapp.erasure import actions
from webapp.erasure.loss import Loss
from webapp.pages import Request, bound, page, press, submit
from webapp.teams.models import Role
from webapp.teams.queries import record_for


class EraseForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput)
    # With no default: one choice leaves some of the writing, and the other takes an original from other work.
    shared_too = forms.TypedChoiceField(
        label="The shared originals",
        choices={"keep": "Keep them, and so this writing within them", "erase": "Erase them too"},
        coerce=lambda choice: choice == "erase",
        widget=forms.RadioSelect,
    )
    reason = forms.CharField(max_length=500, help_text="It stays in the log, so name nobody.")
    certain = forms.BooleanField(label="I understand that this cannot be undone")

    def __init__(self, loss: Loss, **kwargs: Any) -> None:
        super().__init__(initial={"seen": loss.fingerprint}, **kwargs)
        if not loss.shared:
            del self.fields["shared_too"]

    def clean(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "certain"}


def erase_case(request: Request, case_id: UUID) -> HttpResponse:
    return _erase(request, record_for(request.user, Case, case_id, Role.OWNER), "cases")


def erase_author(request: Request, author_id: UUID) -> HttpResponse:
    return _erase(request, record_for(request.user, Author, author_id, Role.OWNER), "authors")


def _erase(request: Request, subject: Case | Author, section: str) -> HttpResponse:
    loss = Loss(subject)
    form = EraseForm(loss, **bound(request))
    if team := submit(form, actions.erase, request.user, subject):
        messages.success(request, "Erased. The audit log keeps a stub.")
        return redirect(section, team.pk)
    return page(request, subject.team, "erasure/erase.html", loss=loss, form=form, section=section)


def remove_author(request: Request, author_id: UUID) -> HttpResponse:
    author = record_for(request.user, Author, author_id, Role.INVESTIGATOR)
    return _remove(request, author, reverse("authors", args=[author.team_id]))


def remove_document(request: Request, document_id: UUID) -> HttpResponse:
    document = record_for(request.user, Document, document_id, Role.INVESTIGATOR)
    return _remove(
        request, document, (document.author or document.case_set.first() or document.team).get_absolute_url()
    )


def _remove(request: Request, subject: Author | Document, onward: str) -> HttpResponse:
    if request.method != "POST":
        loss = Loss(subject)
        return page(request, subject.team, "erasure/remove.html", loss=loss, kept=actions.why_kept(loss))
    back = subject.get_absolute_url()
    if (removed := press(request, None, actions.remove, request.user, subject)) is not None:
        messages.success(request, "Removed." if removed else "Archived, since past work uses it.")
    return redirect(onward if removed else back)
