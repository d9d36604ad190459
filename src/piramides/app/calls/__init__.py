"""The list of everything that the page can ask. Each entry is one call into the layers below.

A call may arrive twice, so each must be safe to repeat. After a change here, `make types` rebuilds
what the page knows of them.
"""

from piramides.app.calls import gatherings, general, rooms
from piramides.app.dispatch import CALLS

__all__ = ["CALLS", "gatherings", "general", "rooms"]
