"""Posting to the browsers' push services. It is slow to import, so it is loaded when first used."""

import base64
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlsplit

import aiohttp
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from pywebpush import WebPusher, WebPushException

from piramides.app.bodies import PushAddress
from piramides.rooms.errors import RefusedError

_SECONDS_A_SIGNATURE_LASTS = 12 * 60 * 60


class Answer(NamedTuple):
    """With neither field, the push has been taken, or may have been."""

    is_gone: bool = False
    retry_after: float | None = None
    """The least wait, if the push has certainly not been taken and may be later."""


def new_private_key() -> str:
    key = Vapid()
    key.generate_keys()
    return str(key.private_pem().decode())


def public_key(private_key: str) -> str:
    """Return the key as a browser takes it."""
    key = Vapid.from_pem(private_key.encode()).public_key
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def encrypted(subscription: PushAddress, message: bytes) -> bytes:
    keys: dict[str, str | bytes] = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    try:
        pusher = WebPusher({"endpoint": subscription.endpoint, "keys": keys})
        return bytes(pusher.encode(message)["body"])
    except (WebPushException, ValueError, IndexError):
        raise RefusedError("bad_push_keys") from None


def signature(private_key: str, endpoint: str, subject: str, now: float) -> dict[str, str]:
    """Return the header that tells the service of this endpoint who is posting."""
    service, expiry = urlsplit(endpoint), int(now) + _SECONDS_A_SIGNATURE_LASTS
    claims = {"aud": f"{service.scheme}://{service.netloc}", "sub": subject, "exp": expiry}
    return dict(Vapid.from_pem(private_key.encode()).sign(claims))


async def post(endpoint: str, body: bytes, headers: Mapping[str, str], seconds: float) -> Answer:
    headers = {**headers, "Content-Encoding": "aes128gcm"}
    timeout = aiohttp.ClientTimeout(total=seconds, connect=seconds / 2)
    try:
        # A redirect could lead anywhere, and the endpoint came from a client.
        async with aiohttp.request(
            "POST", endpoint, data=body, headers=headers, timeout=timeout, allow_redirects=False
        ) as reply:
            wait = reply.headers.get("Retry-After", "")
            if reply.status in (429, 503):
                return Answer(retry_after=int(wait) if wait.isdecimal() else 0)
            return Answer(is_gone=reply.status in (404, 410))
    except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
        return Answer(retry_after=0)
    except (aiohttp.ClientError, TimeoutError):
        return Answer()
