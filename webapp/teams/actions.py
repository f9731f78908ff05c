import secrets
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from verification.errors import InputError
from webapp.audit import actions as audit
from webapp.teams import queries
from webapp.teams.models import Invitation, Membership, Role, Team, Token, User

INVITATION_DAYS = 7


@transaction.atomic
def create_team(by: User | None, name: str, is_demo: bool = False) -> Team:
    team = Team.objects.create(name=name, is_demo=is_demo)
    audit.record(by, "team.created", team)
    if by:
        _admit(by, team, Role.OWNER)
    return team


def _admit(user: User, team: Team, role: int) -> None:
    membership, new = Membership.objects.get_or_create(team=team, user=user, defaults={"role": role})
    if new:
        audit.record(user, "member.joined", membership, role=membership.get_role_display())


@transaction.atomic
def invite(by: User | None, team: Team | None, role: int) -> str:
    """The token, which is stored only as a hash."""
    token, expiry = secrets.token_urlsafe(32), timezone.now() + timedelta(days=INVITATION_DAYS)
    invitation = Invitation.objects.create(
        team=team, role=role, token_sha256=queries.digest(token), expires_at=expiry, created_by=by
    )
    audit.record(by, "invitation.created", invitation)
    return token


@transaction.atomic
def invite_first_account() -> str | None:
    if User.objects.exists():
        return None
    Invitation.objects.filter(team=None).delete()
    return invite(None, None, Role.OWNER)


@transaction.atomic
def withdraw(by: User, invitation: Invitation) -> None:
    audit.record(by, "invitation.withdrawn", invitation)
    invitation.delete()


@transaction.atomic
def accept(user: User, invitation: Invitation, team_name: str = "") -> Team:
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise InputError("This link has just been used. Ask for a new one.")
    if invitation.team:
        _admit(user, invitation.team, invitation.role)
        return invitation.team
    # `penmark demo` may have made a team before there was anyone to own it.
    for team in Team.objects.filter(membership=None):
        _admit(user, team, Role.OWNER)
    return create_team(user, team_name)


def sign_up(invitation: Invitation, name: str, email: str, password: str, team_name: str = "") -> tuple[User, Team]:
    # Hashing is slow on purpose, so it is done before the database is locked.
    user = User(name=name, email=email.lower(), password=make_password(password))
    with transaction.atomic():
        if User.objects.filter(email=user.email).exists():
            raise InputError("There is already an account with this e-mail address. Sign in, then open this link.")
        user.save()
        audit.record(user, "account.created", user)
        return user, accept(user, invitation, team_name)


@transaction.atomic
def change_member(by: User, membership: Membership, role: int | None) -> Team:
    """With no role, the member is removed."""
    team = membership.team
    if role != Role.OWNER:
        if not team.membership_set.filter(role=Role.OWNER).exclude(pk=membership.pk).exists():
            raise InputError("A team always keeps an owner. Make someone else an owner first.")
        # Otherwise a link that they kept would let them back in.
        for invitation in Invitation.objects.filter(team=team, created_by=membership.user):
            withdraw(by, invitation)
    if role is None or role < Role.INVESTIGATOR:
        for case in team.case_set.filter(assignee=membership.user).exclude(status="closed"):
            audit.change(by, "case.edited", case, assignee=None)
    if role is None:
        audit.record(by, "member.removed", membership)
        membership.delete()
    else:
        membership.role = role
        membership.save(update_fields=["role"])
        audit.record(by, "member.changed", membership, role=membership.get_role_display())
    return team


@transaction.atomic
def make_token(by: User, team: Team, name: str, read_only: bool) -> str:
    """The secret, which is stored only as a hash."""
    secret, membership = f"penmark_{secrets.token_urlsafe(32)}", team.membership_set.get(user=by)
    # A viewer's token must not begin to write when they are promoted.
    read_only = read_only or membership.role == Role.VIEWER
    token = Token.objects.create(
        created_by=by, team=team, membership=membership, name=name, read_only=read_only, sha256=queries.digest(secret)
    )
    audit.record(by, "token.created", token, read_only=read_only)
    return secret


@transaction.atomic
def revoke(by: User, token: Token) -> None:
    audit.record(by, "token.revoked", token)
    token.delete()
