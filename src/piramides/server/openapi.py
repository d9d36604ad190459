"""The OpenAPI description of the promised routes, made from their calls' types."""

from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from piramides.app import calls, results
from piramides.app.dispatch import Call
from piramides.formats.record import RecordJson
from piramides.rooms.models import Outcome
from piramides.rooms.room import Status
from piramides.server.routes import ROUTES, Route

ERRORS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": results.Error},
    503: {"model": results.Error},
}
_REFERENCE = "#/components/schemas/{model}"


class State(BaseModel, extra="allow"):
    """The promised fields of a room's state. Others belong to the page, and may change."""

    version: int
    status: Status
    seat: int | None
    turn: int | None
    towers: list[list[str]]
    hand: list[str]
    legal_moves: list[str]
    outcome: Outcome | None


_PROMISED_RESULTS: dict[Call, type[BaseModel]] = {
    calls.make_a_move: State,
    calls.get_the_state: State,
    calls.get_the_record: RecordJson,
}


class DescribedApi(FastAPI):
    """Adds the schemas of request bodies, which FastAPI does not see: the calls validate them."""

    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        bodies = [route.call.body_type for route in ROUTES if _is_promised(route)]
        _, schemas = models_json_schema(
            [(body, "validation") for body in bodies if body], ref_template=_REFERENCE
        )
        document["components"]["schemas"] |= schemas["$defs"]
        document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return document


def description(route: Route) -> dict[str, Any]:
    """Return the arguments of `add_api_route` that describe a route."""
    if not _is_promised(route):
        return {"include_in_schema": False}
    call = route.call
    operation: dict[str, Any] = {"parameters": []}
    if "{id}" in route.path:
        room_id = {"name": "id", "in": "path", "required": True, "schema": {"type": "string"}}
        operation["parameters"].append(room_id)
    if call.access != "public":
        operation["parameters"].append(
            {"name": "seat", "in": "query", "schema": {"type": "integer"}}
        )
        operation["security"] = [{"token": []}]
    if call.body_type:
        schema = {"$ref": _REFERENCE.format(model=call.body_type.__name__)}
        content = {"application/json": {"schema": schema}}
        operation["requestBody"] = {"required": True, "content": content}
    return {
        "name": call.name,
        "description": call.handler.__doc__,
        "response_model": _PROMISED_RESULTS.get(call, call.result_type),
        "responses": ERRORS,
        "openapi_extra": operation,
    }


def _is_promised(route: Route) -> bool:
    return route.path.startswith("/api/")
