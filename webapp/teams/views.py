from uuid import UUID

from django import forms
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from webapp.pages import Request, bound, page, press, submit
from webapp.teams import actions, queries
from webapp.teams.forms import InvitationForm, MemberForm, SignUpForm, TeamForm, TokenForm
from webapp.teams.models import Invitation, Membership, Role


def start(request: Request) -> HttpResponse:
    teams = queries.teams_of(request.user).order_by("is_demo", "created_at")
    last = teams.filter(pk=request.session["team"]).first() if "team" in request.session else None
    return redirect(last or teams.first() or "new-team")


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = queries.invitation_with(token)
    if invitation is None:
        return render(request, "teams/join.html", status=404)
    if request.user.is_authenticated:
        form = forms.Form(**bound(request))
        if team := submit(form, actions.accept, request.user, invitation):
            return redirect(team)
    else:
        form = SignUpForm(invitation, **bound(request))
        if joined := submit(form, actions.sign_up, invitation):
            login(request, joined[0])
            return redirect(joined[1])
    return render(request, "teams/join.html", {"invitation": invitation, "form": form})


def new_team(request: Request) -> HttpResponse:
    form = TeamForm(**bound(request))
    if team := submit(form, actions.create_team, request.user):
        return redirect(team)
    lede = "A team's authors, texts and cases are seen by its members and nobody else."
    return page(request, None, "form.html", form=form, title="New team", lede=lede, button="Create team")


def members(request: Request, team_id: UUID) -> HttpResponse:
    team = queries.team_for(request.user, team_id)
    return page(
        request,
        team,
        "teams/members.html",
        members=team.membership_set.select_related("user").order_by("-role", "user__name"),
        invitations=queries.open_invitations().filter(team=team).select_related("created_by"),
        form=InvitationForm(),
        roles=Role.choices,
        days=actions.INVITATION_DAYS,
        link=request.session.pop(f"invitation {team.pk}", None),
    )


@require_POST
def invite(request: Request, team_id: UUID) -> HttpResponse:
    team = queries.team_for(request.user, team_id, Role.OWNER)
    if token := submit(InvitationForm(request.POST), actions.invite, request.user, team):
        request.session[f"invitation {team.pk}"] = request.build_absolute_uri(reverse("join", args=[token]))
    return redirect("members", team.pk)


@require_POST
def withdraw(request: Request, invitation_id: UUID) -> HttpResponse:
    invitation = queries.record_for(request.user, Invitation, invitation_id, Role.OWNER)
    actions.withdraw(request.user, invitation)
    return redirect("members", invitation.team_id)


@require_POST
def change_member(request: Request, membership_id: UUID) -> HttpResponse:
    membership = queries.record_for(request.user, Membership, membership_id, Role.OWNER)
    form = MemberForm(request.POST)
    press(request, form, actions.change_member, request.user, membership)
    still_in = queries.teams_of(request.user).filter(pk=membership.team_id).exists()
    return redirect("members", membership.team_id) if still_in else redirect("start")


def tokens(request: Request, team_id: UUID) -> HttpResponse:
    team = queries.team_for(request.user, team_id)
    form = TokenForm(**bound(request))
    made = submit(form, actions.make_token, request.user, team)
    shown = queries.tokens_for(request.user).filter(team=team).order_by("-created_at")
    return page(request, team, "teams/tokens.html", form=TokenForm() if made else form, made=made, tokens=shown)


@require_POST
def revoke(request: Request, token_id: UUID) -> HttpResponse:
    token = get_object_or_404(queries.tokens_for(request.user), pk=token_id)
    actions.revoke(request.user, token)
    return redirect("tokens", token.team_id)
