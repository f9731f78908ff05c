"""django-allauth, fitted to a site where only an invitation makes an account."""

from typing import Any

from allauth.account import views as account
from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from allauth.socialaccount import views as social
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.openid_connect import views as oidc
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, URLResolver, include, path, reverse

from verification.errors import InputError
from webapp.audit import actions as audit
from webapp.teams import actions, queries
from webapp.teams.models import Invitation, User


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": "The e-mail address or the password is wrong.",
        "too_many_login_attempts": "There have been too many failed sign-ins. Wait five minutes.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def get_reset_password_from_key_url(self, key: str) -> str:
        return self.request.build_absolute_uri(_reset_path(*key.split("-", 1)))

    def add_message(self, request: HttpRequest, level: int, template: str = "", *more: Any, **named: Any) -> None:
        """The page shows well enough who is signed in."""
        if "/logged_" not in template:
            super().add_message(request, level, template, *more, **named)


class SignOnAdapter(DefaultSocialAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest, sociallogin: Any) -> bool:
        email = sociallogin.user.email
        return bool(_invitation(sociallogin) and email and not User.objects.filter(email=email.lower()).exists())

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: dict[str, str]) -> User:
        user = super().populate_user(request, sociallogin, data)
        user.name = (data.get("name") or user.email)[:100]
        return user

    @transaction.atomic
    def save_user(self, request: HttpRequest, sociallogin: Any, form: Any = None) -> User:
        invitation, user = _invitation(sociallogin), super().save_user(request, sociallogin, form)
        if not invitation:
            raise InputError("This link has just been used. Ask for a new one.")
        audit.record(user, "account.created", user)
        sociallogin.state["next"] = actions.accept(user, invitation).get_absolute_url()
        return user


def _invitation(sociallogin: Any) -> Invitation | None:
    """The one whose page the sign-on began from."""
    found = queries.invitation_with(sociallogin.state.get("next", "").rstrip("/").rpartition("/")[2])
    return found if found and found.team else None


class SignIn(account.LoginView):
    template_name = "teams/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"no_accounts": not User.objects.exists()}


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    if not settings.SENDS_MAIL:
        return render(request, "teams/no_mail.html")
    try:
        return account.password_reset(request)
    except OSError:
        return render(request, "teams/no_mail.html", {"failed": True})


@login_not_required
def sign_on(request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        return oidc.login(request, provider_id)
    except OSError:
        return social.login_error(request)


@transaction.atomic
def reset_link(email: str, forget_authenticator: bool) -> str:
    """For whoever runs the site's commands, and so has its files anyway."""
    if not (user := User.objects.filter(email=email.strip().lower()).first()):
        raise InputError(f"There is no account with the address {email}.")
    if forget_authenticator and Authenticator.objects.filter(user=user).delete()[0]:
        audit.record_account(None, "authenticator_removed", user)
    audit.record_account(None, "reset_link_made", user)
    return _reset_path(user_pk_to_url_str(user), default_token_generator.make_token(user))


def _reset_path(user: str, key: str) -> str:
    return reverse("account_reset_password_from_key", args=[user, key])


_RESET = "account/reset/"
# One by one, since allauth's own list also has pages for signing up and for changing one's address.
urlpatterns: list[URLPattern | URLResolver] = [
    path("sign-in/", SignIn.as_view(), name="account_login"),
    path("sign-out/", account.logout, name="account_logout"),
    path("account/confirm/", account.reauthenticate, name="account_reauthenticate"),
    path("account/password/", account.password_change, name="account_change_password"),
    path("account/password/set/", account.password_set, name="account_set_password"),
    path(_RESET, forgotten, name="account_reset_password"),
    path(f"{_RESET}sent/", account.password_reset_done, name="account_reset_password_done"),
    path(f"{_RESET}done/", account.password_reset_from_key_done, name="account_reset_password_from_key_done"),
    path(f"{_RESET}<str:uidb36>/<str:key>/", account.password_reset_from_key, name="account_reset_password_from_key"),
    path("account/two-factor/", include("allauth.mfa.urls")),
    path("sign-on/cancelled/", social.login_cancelled, name="socialaccount_login_cancelled"),
    path("sign-on/<str:provider_id>/", sign_on, name="openid_connect_login"),
    path("sign-on/<str:provider_id>/callback/", oidc.callback, name="openid_connect_callback"),
]
