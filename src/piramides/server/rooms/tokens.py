"""A *token* is a device's secret. Only its hash, the *key*, is ever stored."""

import hashlib
import hmac
import secrets

CODE_DIGITS = 6


def new_token() -> str:
    return secrets.token_urlsafe(32)


def token_for_request(salt: str, request_id: str | None) -> str:
    """A retry gets the same token, although the first one was never stored."""
    if not request_id:
        return new_token()
    return hmac.new(salt.encode(), request_id.encode(errors="replace"), "sha256").hexdigest()


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_room_id() -> str:
    return secrets.token_urlsafe(16)


def new_code() -> str:
    """Digits, since they are read aloud the same way whatever the spelling."""
    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
