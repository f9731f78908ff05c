"""A POST that is sent again gets what the first one made."""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from ninja import Header
from ninja.errors import HttpError
from ninja.utils import contribute_operation_args

from webapp import files
from webapp.api.base import Call
from webapp.api.models import Attempt

_KEPT, _KEPT_WITHOUT_KEY = timedelta(days=1), timedelta(minutes=1)
_HELP = "Any unique text. The same request with the same key runs once, and answers with what it made."


def once(view: Callable[..., Any], needs_key: bool = False) -> Callable[..., Any]:
    """Around a view that returns one record. With no key, an exact repeat of the token's last POST is a retry."""

    @wraps(view)
    def guarded(request: Call, idempotency_key: str, **arguments: Any) -> Any:
        if needs_key and not idempotency_key:
            return view(request, **arguments)
        attempt, new = _claim(request, idempotency_key, _sha256(request))
        if not new:
            return _made(attempt)
        mine = Attempt.objects.filter(pk=attempt.pk)
        try:
            record = view(request, **arguments)
        except Exception:
            # Its transaction was rolled back, so it may be tried again.
            mine.delete()
            raise
        mine.update(made=[record._meta.label, str(record.pk)], at=timezone.now())
        return record

    header = Header("", alias="Idempotency-Key", max_length=200, description=_HELP)
    contribute_operation_args(guarded, "idempotency_key", str, header)
    return guarded


def _sha256(request: Call) -> str:
    """A form's boundary differs each time that it is sent, so its parts are hashed."""
    if request.content_type == "multipart/form-data":
        sent = [(file.name, files.digest(file)) for _, own in request.FILES.lists() for file in own]
        body = repr((sorted(request.POST.lists()), sent)).encode()
    else:
        body = request.body
    return hashlib.sha256(request.path.encode() + b" " + body).hexdigest()


@transaction.atomic
def _claim(request: Call, key: str, sha256: str) -> tuple[Attempt, bool]:
    now, attempts = timezone.now(), Attempt.objects.filter(token=request.auth)
    past = ~Q(request_sha256=sha256) | Q(made__isnull=False, at__lt=now - _KEPT_WITHOUT_KEY)
    attempts.filter(Q(at__lt=now - _KEPT) | Q(past, key="")).delete()
    attempt, new = Attempt.objects.get_or_create(token=request.auth, key=key, defaults={"request_sha256": sha256})
    if attempt.request_sha256 != sha256:
        raise HttpError(409, "This Idempotency-Key was used for another request.")
    return attempt, new


def _made(attempt: Attempt) -> Any:
    if not attempt.made:
        raise HttpError(409, "The same request is still running, or was cut short. Look before sending it anew.")
    label, record_id = attempt.made
    if not (record := apps.get_model(label).objects.filter(pk=record_id).first()):
        raise HttpError(409, "This request has run already, and what it made has been removed since.")
    return record
