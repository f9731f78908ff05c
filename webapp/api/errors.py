"""Every failure, in one shape."""

import logging
from collections import defaultdict
from http import HTTPStatus

from django.core.exceptions import SuspiciousOperation
from django.http import Http404, HttpRequest, JsonResponse
from django.http.multipartparser import MultiPartParserError
from ninja import Schema
from ninja.errors import AuthenticationError, HttpError, ValidationError

from verification.errors import InputError
from webapp.api.base import Invalid
from webapp.pages import refusal_of

_CODES = {401: "unauthorized", 403: "forbidden", 404: "not_found", 409: "conflict", 413: "too_large", 422: "invalid"}


class Cause(Schema):
    code: str
    message: str
    fields: dict[str, list[str]]


class Failure(Schema):
    error: Cause


def failure(status: int, message: str, fields: dict[str, list[str]] | None = None) -> JsonResponse:
    code = _CODES.get(status) or HTTPStatus(status).phrase.lower().replace(" ", "_")
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return JsonResponse(
        {"error": {"code": code, "message": message, "fields": fields or {}}}, status=status, headers=headers
    )


def _invalid(fields: dict[str, list[str]]) -> JsonResponse:
    general = fields.pop("__all__", [])
    return failure(422, " ".join([*general, *(f"{name}: {' '.join(said)}" for name, said in fields.items())]), fields)


def respond(request: HttpRequest, error: Exception) -> JsonResponse:
    match error:
        case Invalid():
            return _invalid(error.fields)
        case ValidationError():
            fields = defaultdict(list)
            for each in error.errors:
                place = [str(part) for part in each["loc"][1:] if part != "body"]
                fields[".".join(place) or "body"].append(f"{each['msg']}.")
            return _invalid(fields)
        case InputError():
            return failure(422, str(error))
        case AuthenticationError():
            return failure(401, "Send a token that is in force, as “Authorization: Bearer TOKEN”.")
        case HttpError():
            return failure(error.status_code, refusal_of(error.__cause__) or error.message)
        case Http404():
            return failure(404, "This team has no such record.")
        case SuspiciousOperation() | MultiPartParserError():
            return failure(400, refusal_of(error) or "The request could not be read.")
    logging.getLogger(__name__).error("An API call failed", exc_info=error)
    return failure(500, "Penmark met a fault of its own. The server's log has the details.")
