"""Turning a call's result into bytes, for every backend."""

from piramides.app.results import Encoded, File
from piramides.rooms.writing import json_of

JSON = "application/json"


def encoded(result: object) -> File:
    if isinstance(result, File):
        return result
    return File(result.json if isinstance(result, Encoded) else json_of(result), JSON)
