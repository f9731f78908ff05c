from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


def record_sign_in(user: Any, **_: Any) -> None:
    from webapp.audit.actions import record

    record(user, "account.signed_in", user)


class AuditConfig(AppConfig):
    name = "webapp.audit"

    def ready(self) -> None:
        user_logged_in.connect(record_sign_in)
