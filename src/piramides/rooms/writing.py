"""Writing what a device is told as JSON, on every backend. What everyone sees is written once."""

from dataclasses import is_dataclass
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import SchemaSerializer, to_json

from piramides.rooms import models, scene_models

_SERIALIZERS: dict[type, SchemaSerializer] = {}


class PublicPart:
    """What everyone sees of one version of a room. Each viewer's state is built on it."""

    def __init__(self, scene: scene_models.Model) -> None:
        self.scene = scene
        self.fields = {*vars(scene)}
        self._changes: tuple[scene_models.Model, bytes] | None = None

    @cached_property
    def json(self) -> bytes:
        return _serializer(self.scene).to_json(self.scene)

    def changes_since(self, earlier: "PublicPart") -> bytes:
        if not self._changes or self._changes[0] is not earlier.scene:
            self._changes = earlier.scene, _changes(earlier.scene, self.scene, self.fields)
        return self._changes[1]


def json_of(value: object) -> bytes:
    """Write a call's result, or a message for a subscriber."""
    if isinstance(value, models.StateMessage):
        return b'{"type":"state","state":%b}' % json_of(value.state)
    if not isinstance(value, models.RoomFacts) or not hasattr(value, "public"):
        return to_json(value)
    if not hasattr(value, "json"):  # The reply to a move and its push are the same state.
        own = _serializer(value).to_json(value, exclude=value.public.fields)
        value.json = b"%b,%b" % (own[:-1], value.public.json[1:])
    return value.json


def changes_message(earlier: models.State, state: models.State) -> bytes:
    """Write the message that turns one of a subscriber's states into its next.

    Each of its `parts` has the `fields` that differ. A list that is named in `kept` begins with
    that many of the earlier list's last items, which are left out.
    """
    public = state.public.changes_since(earlier.public)
    own = _changes(earlier, state, vars(state).keys() - state.public.fields)
    return b'{"type":"changes","parts":[%b,%b]}' % (public, own)


def _changes(earlier: scene_models.Model, later: scene_models.Model, fields: set[str]) -> bytes:
    old, new = vars(earlier), vars(later)
    included: dict[str, Any] = {name: True for name in fields if old[name] != new[name]}
    kept = {name: count for name in included if (count := _overlap(old[name], new[name]))}
    included |= {name: {*range(count, len(new[name]))} for name, count in kept.items()}
    written = _serializer(later).to_json(later, include=included)
    return b'{"fields":%b,"kept":%b}' % (written, to_json(kept))


def _overlap(old: object, new: object) -> int:
    """Count the records that end one list and begin the other, as in a window on the moves."""
    if not (isinstance(old, list | tuple) and isinstance(new, list | tuple) and new):
        return 0
    tail = old[old.index(new[0]) :] if is_dataclass(new[0]) and new[0] in old else ()
    return len(tail) if tail == new[: len(tail)] and len(tail) < len(new) else 0


def _serializer(value: scene_models.Model) -> SchemaSerializer:
    """Knowing the types makes it seven times as fast as `to_json`, which inspects each object."""
    if (model := type(value)) not in _SERIALIZERS:
        _SERIALIZERS[model] = TypeAdapter(model).serializer
    return _SERIALIZERS[model]
