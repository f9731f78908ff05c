from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponseBase
from django.urls import re_path
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError, HttpError, ValidationError

from webapp.api import cases, corpus, errors, exports, lab, leads, uploads
from webapp.api.base import Bearer


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Any) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, *arguments: Any, **named: Any) -> Any:
        schema = super().get_openapi_schema(*arguments, **named)
        described = errors.Failure.model_json_schema(ref_template="#/components/schemas/{model}")
        schema["components"]["schemas"] |= described.pop("$defs") | {"Failure": described}
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Failure"}}}
        for methods in schema["paths"].values():
            for operation in methods.values():
                operation["responses"]["default"] = {"description": "Any failure", "content": content}
        return schema


api = Api(
    title="Penmark API",
    version="1",
    description="Make a token under Team, then press Authorize. A token acts as its maker, in one team.",
    urls_namespace="api",
    auth=Bearer(),
    # Left on, the validator would send the site's address to another host.
    docs=Swagger({"validatorUrl": None}),
)
for kind in (Exception, Http404, HttpError, AuthenticationError, ValidationError):
    api.add_exception_handler(kind, errors.respond)  # type: ignore[arg-type]
for module in (corpus, uploads, cases, leads, lab, exports):
    api.add_router("v1/", module.router)


def _by_token(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """A session's cookie opens nothing here, so there is no request to forge."""

    def called(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        try:
            response = view(request, **arguments)
        except Http404:
            return errors.failure(404, "There is no such route. /api/docs lists them.")
        if response.status_code == 405:
            allowed, response = response["Allow"], errors.failure(405, f"This route takes {response['Allow']}.")
            response["Allow"] = allowed
        return response

    return login_not_required(csrf_exempt(called))


def _missing(request: HttpRequest) -> HttpResponseBase:
    raise Http404


app_name = "api"
urlpatterns: list[Any] = [*api.urls[0], re_path("", _missing)]
for _pattern in urlpatterns:
    _pattern.callback = _by_token(_pattern.callback)
