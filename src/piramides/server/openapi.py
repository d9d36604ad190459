"""The OpenAPI description of the promised routes, made from their calls' types."""

import re
from importlib.metadata import version
from typing import Any

from pydantic import BaseModel, TypeAdapter

from piramides.app.calls import CALLS, gatherings, rooms
from piramides.app.dispatch import Call
from piramides.formats.record import RecordJson
from piramides.rooms.models import Status
from piramides.rooms.scene_models import Resignation
from piramides.rules import Outcome

_REFERENCE = "#/components/schemas/{model}"
_ROOM_ID = {"name": "id", "in": "path", "required": True, "schema": {"type": "string"}}
_SEAT = {"name": "seat", "in": "query", "schema": {"type": "integer"}}


class State(BaseModel, extra="allow"):
    """The promised fields of a room's state. Others belong to the page, and may change."""

    version: int
    status: Status
    seat: int | None
    turn: int | None
    towers: list[list[str]]
    hand: list[str]
    legal_moves: list[str]
    outcome: Outcome | Resignation | None
    deadline: float | None


class Standing(BaseModel, extra="allow"):
    name: str
    wins: int
    goals: int


class Gathering(BaseModel, extra="allow"):
    """The promised fields of a gathering. Others belong to the page, and may change."""

    room: str | None
    standings: list[Standing]


class Error(BaseModel):
    code: str
    message: str


_PROMISED_RESULTS: dict[Call, type[BaseModel]] = {
    rooms.make_a_move: State,
    rooms.resign: State,
    rooms.get_the_state: State,
    gatherings.get_the_gathering: Gathering,
    gatherings.begin_a_round: Gathering,
    rooms.get_the_record: RecordJson,
}


def openapi_document(root_path: str) -> dict[str, Any]:
    promised = [call for call in CALLS.values() if call.policy.api]
    types = [Error, *map(_result_type, promised), *(call.body_type for call in promised)]
    _, schemas = TypeAdapter.json_schemas(
        [(kind, "validation", TypeAdapter(kind)) for kind in types if kind], ref_template=_REFERENCE
    )
    health = {
        "operationId": "check_health_healthz_get",
        "description": "Answer 200 when the store does.",
        "responses": _responses({"type": "object"}),
    }
    paths = {call.path: {call.method.lower(): _operation(call)} for call in promised}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Pirámides", "version": version("piramides")},
        "servers": [{"url": root_path or "/"}],
        "paths": paths | {"/healthz": {"get": health}},
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(call: Call) -> dict[str, Any]:
    operation: dict[str, Any] = {
        # Generated clients name their methods after this, so it must not change.
        "operationId": re.sub(r"\W", "_", f"{call.name}{call.path}_{call.method.lower()}"),
        "description": call.handler.__doc__,
        "parameters": [_ROOM_ID] if "{id}" in call.path else [],
        "responses": _responses(_reference(_result_type(call))),
    }
    if call.policy.access in ("watcher", "member"):
        operation["parameters"].append(_SEAT)
    if call.policy.access in ("watcher", "member") or _result_type(call) is Gathering:
        operation["security"] = [{"token": []}]
    if call.body_type:
        operation["requestBody"] = {"required": True, **_json(_reference(call.body_type))}
    return operation


def _result_type(call: Call) -> Any:
    return _PROMISED_RESULTS.get(call, call.result_type)


def _responses(success: dict[str, str]) -> dict[str, Any]:
    error = {"description": "A refusal", **_json(_reference(Error))}
    return {"200": {"description": "Success", **_json(success)}, "4XX": error, "503": error}


def _reference(model: type) -> dict[str, str]:
    return {"$ref": _REFERENCE.format(model=model.__name__)}


def _json(schema: dict[str, str]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}
