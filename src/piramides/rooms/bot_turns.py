"""Playing the bots' turns, at a pace that people can follow."""

import asyncio

from piramides.rooms.dependencies import Clock, Thinker
from piramides.rooms.errors import RefusedError
from piramides.rooms.live import LiveRoom
from piramides.rooms.play import table_of
from piramides.rooms.registry import Registry
from piramides.rooms.timing import Timing

# A program needs no time to follow a move, but tables of bots must not crowd out real games.
_SECONDS_AGAINST_A_PROGRAM = 0.05
_SECONDS_AMONG_BOTS = 0.2
_SECONDS_OF_GRACE = 1
"""How late another backend's bot may be before this one takes that backend for lost."""
_SECONDS_BETWEEN_LOOKS = 0.05


class BotTurns:
    """Runs one task for each room in which a bot is on turn."""

    def __init__(
        self, rooms: Registry, thinker: Thinker, clock: Clock, timing: Timing, has_peers: bool
    ) -> None:
        self._has_peers = has_peers
        self._rooms = rooms
        self._thinker = thinker
        self._clock = clock
        self._timing = timing
        self._tasks: dict[LiveRoom, asyncio.Task[None]] = {}

    def start_if_due(self, live: LiveRoom) -> None:
        if live not in self._tasks and _level_to_play(live):
            self._tasks[live] = asyncio.create_task(self._play_turns(live))

    def stop(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    async def _play_turns(self, live: LiveRoom) -> None:
        try:
            while level := _level_to_play(live):
                try:
                    if not await self._was_played_elsewhere(live):
                        await self._play_turn(live, level)
                except RefusedError as refusal:
                    if refusal.code in ("no_such_room", "room_too_long"):
                        return
                    await self._clock.sleep(self._timing.sweep)  # The store may come back.
        finally:
            del self._tasks[live]

    async def _was_played_elsewhere(self, live: LiveRoom) -> bool:
        """Leave the turn to the backend that stored the last change, unless it takes too long.

        That only saves thinking twice: if both move, the store takes one move.
        """
        if not self._has_peers or live.was_changed_here:
            return False
        version, usual = live.room.version, max(self._seconds_per_turn(live), self._timing.thinking)
        deadline = self._clock.monotonic() + usual + _SECONDS_OF_GRACE
        while live.room.version == version and self._clock.monotonic() < deadline:
            await self._clock.sleep(_SECONDS_BETWEEN_LOOKS)
        return live.room.version != version

    async def _play_turn(self, live: LiveRoom, level: str) -> None:
        """Think, wait and move. If the game changed meanwhile, the move is dropped."""
        before, began = live.room, self._clock.monotonic()
        game = table_of(before.play).game
        move = await self._thinker.move(level, game.view(game.turn))
        await self._clock.sleep(began + self._seconds_per_turn(live) - self._clock.monotonic())
        moved = [before.play.checked([game.turn], str(move))]
        await self._rooms.change(live, lambda now: moved if now.stands_as(before) else [])

    def _seconds_per_turn(self, live: LiveRoom) -> float:
        if not live.is_watched_by_a_page():
            unwatched = (
                _SECONDS_AGAINST_A_PROGRAM if live.room.seating.keys else _SECONDS_AMONG_BOTS
            )
            return min(self._timing.bot_turn, unwatched)
        history = table_of(live.room.play).game.history
        follows_a_goal = bool(history and history[-1].goal)
        return self._timing.bot_turn + (self._timing.goal if follows_a_goal else 0)


def _level_to_play(live: LiveRoom) -> str | None:
    """Return the level of the bot that should move now, if any.

    With no clock, bots pause when no player is present. Spectators and leavers do not count.
    """
    room = live.room
    if not room.bot_on_turn or room.runs_unwatched:
        return room.bot_on_turn
    gone = {seat.holder for seat in room.seating.seats if seat.stand_in}
    return room.bot_on_turn if any(map(room.seating.knows, live.present_keys() - gone)) else None
