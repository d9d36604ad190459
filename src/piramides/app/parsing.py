"""Turning a call's JSON body into its model."""

import json
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from piramides.formats.schema import MAX_JSON_VALUES, first_fault, has_too_many_values
from piramides.rules import GameError

M = TypeVar("M", bound=BaseModel)


@dataclass(frozen=True, slots=True)
class Unparsed(Generic[M]):
    """A body that is parsed on demand. A job takes one, so that its parsing is part of the job."""

    model: type[M]
    json: bytes

    def parsed(self) -> M:
        if has_too_many_values(self.json):
            raise GameError("too_many_values", limit=MAX_JSON_VALUES)
        try:
            return self.model.model_validate(json.loads(self.json))
        except ValidationError as error:
            raise first_fault(error) from error
        except (ValueError, RecursionError):
            raise GameError("body_not_json") from None
