"""Reads that take the user. What is missing and what is forbidden give the same 404."""

import hashlib
from uuid import UUID

from django.db.models import Model, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from webapp.teams.models import Invitation, Role, Team, Token, User


def teams_of(user: User, role: Role = Role.VIEWER) -> QuerySet[Team]:
    return Team.objects.filter(membership__user=user, membership__role__gte=role)


def team_for(user: User, team_id: UUID, role: Role = Role.VIEWER) -> Team:
    return get_object_or_404(teams_of(user, role), pk=team_id)


def record_for[M: Model](user: User, model: type[M], record_id: UUID, role: Role = Role.VIEWER) -> M:
    """Anything that belongs to a team."""
    visible = model._default_manager.filter(team__in=teams_of(user, role))
    return get_object_or_404(visible.select_related("team"), pk=record_id)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


def invitation_with(token: str) -> Invitation | None:
    return open_invitations().filter(token_sha256=digest(token)).first()


def token_with(secret: str) -> Token | None:
    return Token.objects.filter(sha256=digest(secret)).select_related("team", "membership__user").first()


def tokens_for(user: User) -> QuerySet[Token]:
    """Their own, and all those of the teams that they own."""
    visible = Q(membership__user=user) | Q(team__in=teams_of(user, Role.OWNER))
    return Token.objects.filter(visible).select_related("membership__user")


def investigators(team: Team) -> QuerySet[User]:
    return User.objects.filter(membership__team=team, membership__role__gte=Role.INVESTIGATOR).order_by("name")
