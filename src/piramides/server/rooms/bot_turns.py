"""Playing the bots' turns, off the event loop."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from piramides.server.errors import RefusedError
from piramides.server.rooms.events import Event, Moved
from piramides.server.rooms.live import LiveRoom
from piramides.server.rooms.room import Room
from piramides.server.rooms.thinking import Thinking
from piramides.server.settings import Timing

Change = Callable[[LiveRoom, Callable[[Room], Event | None]], Awaitable[None]]

# A program needs no time to follow a move, but tables of bots must not crowd out real games.
_SECONDS_AGAINST_A_PROGRAM = 0.05
_SECONDS_AMONG_BOTS = 0.2


class BotTurns:
    def __init__(self, change: Change, thinking: Thinking, timing: Timing) -> None:
        self._change = change
        self._timing = timing
        self._tasks: dict[LiveRoom, asyncio.Task[None]] = {}
        self._thinking = thinking

    def wake(self, live: LiveRoom) -> None:
        if live not in self._tasks and _level_to_play(live):
            self._tasks[live] = asyncio.create_task(self._play_turns(live))

    def stop(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        self._thinking.stop()

    async def _play_turns(self, live: LiveRoom) -> None:
        try:
            while level := _level_to_play(live):
                try:
                    await self._play_turn(live, level)
                except RefusedError as refusal:
                    if refusal.code in ("no_such_room", "room_too_long"):
                        return
                    await asyncio.sleep(self._timing.sweep)  # The store may come back.
        finally:
            del self._tasks[live]

    async def _play_turn(self, live: LiveRoom, level: str) -> None:
        asked, began = live.room, time.monotonic()
        view = asked.game.view(asked.game.turn)
        move = await self._thinking.move(level, view)
        unwatched = _SECONDS_AGAINST_A_PROGRAM if asked.keys else _SECONDS_AMONG_BOTS
        pause = min(self._timing.bot_turn, unwatched)
        if live.is_watched_by_a_page():
            after_goal = bool(view.history and view.history[-1].goal)
            pause = self._timing.bot_turn + self._timing.goal * after_goal
        await asyncio.sleep(began + pause - time.monotonic())
        await self._change(
            live, lambda room: Moved(move=str(move)) if room.version == asked.version else None
        )


def _level_to_play(live: LiveRoom) -> str | None:
    """Bots pause when no person is there. Spectators do not count, nor do those who left."""
    room = live.room
    if not room.bot_on_turn:
        return None
    gone = {seat.key for seat in room.seats if seat.stand_in}
    return room.bot_on_turn if any(map(room.knows, live.present_keys() - gone)) else None
