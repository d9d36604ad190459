"""Secrets and ids. A *token* is a device's secret; only its hash, the *key*, is ever stored.

The generator must be `random.SystemRandom` outside tests.
"""

import base64
import hashlib
import hmac
import random
import re
import string

from piramides.rules import GameError

CODE_DIGITS = 6
UNGUESSABLE_LENGTH = 16
"""The fewest characters of a secret that a device makes for itself."""

ROOM_ID = re.compile(r"[\w-]{22}", re.ASCII)
GATHERING_ID = re.compile("g[0-9a-f]{23}")


def new_token(rng: random.Random) -> str:
    return _url_safe(rng.randbytes(32))


def token_for_request(salt: str, request_id: str | None, rng: random.Random) -> str:
    """Derive a token from a request's id, so that a retry gets the same one. None is stored."""
    if request_id is None:
        return new_token(rng)
    if len(request_id) < UNGUESSABLE_LENGTH:  # Whoever guessed it would get the seat.
        raise GameError("short_request_id", least=UNGUESSABLE_LENGTH)
    return hmac.new(salt.encode(), request_id.encode(errors="replace"), "sha256").hexdigest()


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_room_id(rng: random.Random) -> str:
    return _url_safe(rng.randbytes(16))


def gathering_id(secret: str) -> str:
    """Derive one. It is longer than a room's id, so one store can hold both."""
    return f"g{key_of(f'gathering {secret}')[:23]}"


def new_code(rng: random.Random) -> str:
    """Make a short code. It has only digits, which need no spelling when read aloud."""
    return "".join(rng.choices(string.digits, k=CODE_DIGITS))


def _url_safe(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
