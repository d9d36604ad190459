"""Turning a call's result into bytes, for every backend."""

from pydantic_core import to_json

from piramides.app.results import Encoded, File

JSON = "application/json"


def encoded(result: object) -> File:
    if isinstance(result, File):
        return result
    return File(result.json if isinstance(result, Encoded) else to_json(result), JSON)
