"""Web Push, for games over days.

Each event marks its room's subscriptions as due, in the same commit, so a restart loses no push.
A server claims a push in the database before it posts it, so none is sent twice.
"""

import asyncio
import importlib
import re
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from pydantic_core import to_json
from sqlalchemy import ColumnElement, delete, insert, select, update

from piramides.app.bodies import PushAddress
from piramides.locales import Language, Words
from piramides.rooms.alerts import Alert, alert_for, in_words
from piramides.rooms.errors import ConflictError, RefusedError
from piramides.rooms.room import Room
from piramides.rooms.summary import SummaryRow
from piramides.server.settings import Settings
from piramides.server.storage.store import SqlStore
from piramides.server.storage.tables import pushes

_MOST_AT_ONCE = 50
_SECONDS_TO_FINISH = 2
_SECONDS_AN_END_IS_KEPT = 7 * 24 * 60 * 60
_LONGEST_WAIT = 24 * 60 * 60
_NO_ADDRESS = "https://example.org"
"""A push must name its sender, and Apple refuses `localhost`."""


class Pushes:
    def __init__(self, store: SqlStore, settings: Settings) -> None:
        self._store, self._settings, self._clock = store, settings, settings.clock
        host = urlsplit(settings.public_url or "").hostname or ""
        self._subject = f"https://{host}" if re.fullmatch(r"[\w-]+\.[\w.-]+", host) else _NO_ADDRESS
        self._private_key = ""
        self._sending: set[asyncio.Task[None]] = set()

    async def public_key(self) -> str:
        await self._load()
        from piramides.server import push_service

        return push_service.public_key(self._private_key)

    async def subscribe(
        self, room: Room, key: str, wanted: PushAddress | None, language: Language
    ) -> None:
        if wanted is None:
            await self._store.write(delete(pushes).where(*_row_of(room.id, key)))
            return
        if not re.fullmatch(f"(?:{self._settings.push_services})/[!-~]*", wanted.endpoint):
            raise RefusedError("unknown_push_service")
        await self._load()
        from piramides.server import push_service

        push_service.encrypted(wanted, b"trial")
        now = self._clock.now()
        seen = alert_for(SummaryRow.of(room), key, now)
        values = {"subscription": wanted.model_dump_json(), "language": language, "due_at": now}
        told = {"told": seen.number} if seen else {}
        own = _row_of(room.id, key)
        if not await self._store.write(update(pushes).where(*own).values(values | told)):
            new = {"room": room.id, "device": key, "told": 0}
            with suppress(ConflictError):  # Another tab has just asked too.
                await self._store.write(insert(pushes).values(new | values | told))

    async def run(self) -> None:
        """Send what falls due, until cancelled."""
        try:
            while True:
                with suppress(RefusedError):  # The store is down: try next time.
                    await self._start_what_is_due()
                await self._clock.sleep(self._settings.timing.alarm)
        finally:
            if self._sending:
                await asyncio.wait(self._sending, timeout=_SECONDS_TO_FINISH)

    async def _start_what_is_due(self) -> None:
        is_due = pushes.c.due_at <= self._clock.now() - self._settings.timing.push
        query = select(pushes).where(is_due).order_by(pushes.c.due_at)
        if not (due := await self._store.read(query.limit(_MOST_AT_ONCE - len(self._sending)))):
            return
        await self._load()
        rows = await self._store.summaries([one.room for one in due])
        for one in due:
            row = rows.get(one.room)
            alert = alert_for(row, one.device, self._clock.now()) if row else None
            is_new = alert is not None and alert.number > one.told
            if not row or (row.ending and not is_new):
                await self._store.write(delete(pushes).where(*_row_of(one.room, one.device)))
            elif await self._claim(one, alert) and alert and is_new:
                task = asyncio.create_task(self._send(one, alert, row))
                self._sending.add(task)
                task.add_done_callback(self._sending.discard)

    async def _claim(self, push: Any, alert: Alert | None) -> bool:
        """Note the alert as told, unless another server has, or the room has changed again."""
        as_read = pushes.c.told == push.told, pushes.c.due_at == push.due_at
        told = max(push.told, alert.number if alert else 0)
        claim = update(pushes).where(*_row_of(push.room, push.device), *as_read)
        return bool(
            await self._store.write(claim.values(told=told, due_at=alert and alert.next_at))
        )

    async def _send(self, push: Any, alert: Alert, row: SummaryRow) -> None:
        from piramides.server import push_service

        now, to = self._clock.now(), PushAddress.model_validate_json(push.subscription)
        message = {"room": push.room, **in_words(alert, row, push.device, Words(push.language))}
        headers = push_service.signature(self._private_key, to.endpoint, self._subject, now)
        headers["TTL"] = str(int(max(1, (row.deadline or now + _SECONDS_AN_END_IS_KEPT) - now)))
        headers["Topic"] = push.room  # A device that was off gets only the latest.
        body, seconds = (
            push_service.encrypted(to, to_json(message)),
            self._settings.limits.push_seconds,
        )
        answer = await push_service.post(to.endpoint, body, headers, seconds)
        same = *_row_of(push.room, push.device), pushes.c.subscription == push.subscription
        with suppress(RefusedError):
            if answer.retry_after is not None:
                # Each wait is at least as long as all before it together.
                due_at = now + max(min(answer.retry_after, _LONGEST_WAIT), now - alert.since)
                retry = update(pushes).where(*same, pushes.c.told == alert.number)
                await self._store.write(retry.values(told=push.told, due_at=due_at))
            elif answer.is_gone or alert.kind == "end":
                await self._store.write(delete(pushes).where(*same))

    async def _load(self) -> None:
        """Import the libraries without holding up a move, and fetch the key, or make it."""
        if not self._private_key:
            name = "piramides.server.push_service"
            service = await asyncio.to_thread(importlib.import_module, name)
            self._private_key = await self._store.fact("push_key", service.new_private_key())


def _row_of(room_id: str, key: str) -> tuple[ColumnElement[bool], ...]:
    return pushes.c.room == room_id, pushes.c.device == key
