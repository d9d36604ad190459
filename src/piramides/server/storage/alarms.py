"""Finding the rooms whose clock has run out. `appending.py` sets each room's alarm."""

from sqlalchemy import exists, select, update

from piramides.server.storage.store import SqlStore
from piramides.server.storage.tables import alarms, facts


class SqlAlarms:
    """The rooms' `Alarms`."""

    def __init__(self, store: SqlStore) -> None:
        self._store = store

    async def due(self, moment: float) -> list[str]:
        query = select(alarms.c.room).where(alarms.c.due_at <= moment).order_by(alarms.c.due_at)
        return [room for (room,) in await self._store.read(query)]

    async def last_pulse(self) -> float:
        return float(await self._store.fact("pulse", first_value="0"))

    async def pulse(self, moment: float) -> None:
        # With no clock running it changes no row, so an idle server leaves its disk alone.
        where = facts.c.name == "pulse", exists(select(alarms.c.room))
        await self._store.write(update(facts).where(*where).values(value=str(moment)))
