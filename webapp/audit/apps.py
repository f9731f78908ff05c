from functools import partial
from typing import Any

from django.apps import AppConfig


def _record(action: str, user: Any = None, **_: Any) -> None:
    from webapp.audit.actions import record_account

    if user:
        record_account(user, action, user)


def _record_failure(credentials: dict[str, str], **_: Any) -> None:
    """Only of a real account: what is typed as an address is sometimes a password."""
    from webapp.audit.actions import record_account
    from webapp.teams.models import User

    if user := User.objects.filter(email=credentials.get("email", "").lower()).first():
        record_account(None, "sign_in_failed", user)


class AuditConfig(AppConfig):
    name = "webapp.audit"

    def ready(self) -> None:
        from allauth.account import signals as account
        from allauth.mfa import signals as mfa
        from django.contrib.auth import signals as auth

        events = {
            auth.user_logged_in: "signed_in",
            auth.user_logged_out: "signed_out",
            account.password_changed: "password_changed",
            account.password_set: "password_changed",
            account.password_reset: "password_reset",
            mfa.authenticator_added: "authenticator_added",
            mfa.authenticator_removed: "authenticator_removed",
            mfa.authenticator_reset: "authenticator_reset",
            mfa.authentication_failed: "code_refused",
        }
        for signal, action in events.items():
            signal.connect(partial(_record, action), weak=False)
        auth.user_login_failed.connect(_record_failure)
