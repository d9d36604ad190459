"""Printing the addresses at which other devices can join."""

import asyncio
import io
import sys
from urllib.parse import urlsplit

import segno
from rich.text import Text

from piramides.locales import Words
from piramides.rooms.errors import RefusedError
from piramides.server.network import is_loopback
from piramides.server.tunnel import Tunnel
from piramides.terminal import Screen

_SECONDS_BEFORE_REOPENING = (1, 30, 120, 600)
"""After each loss or failure in turn. The last is repeated, so as not to pester Cloudflare."""


def show_lan_addresses(urls: list[str], words: Words) -> None:
    """Print the addresses that phones can open, and a QR code of the first."""
    if is_loopback(urlsplit(urls[0]).hostname or ""):
        print(words("error.no_network"))
        return
    print(words("serve.phones", urls=urls))
    _show_qr_code(urls[0], words)
    print(words("page.network.trouble"))


async def share_through(tunnel: Tunnel, words: Words) -> None:
    """Keep a tunnel open, and print each address that it has."""
    print(words("tunnel.terms"), words("tunnel.opening"), sep="\n", flush=True)
    pauses = iter(_SECONDS_BEFORE_REOPENING)
    while True:
        try:
            url = await tunnel.open()
        except RefusedError as refusal:
            print(words.error(refusal), words("serve.sharing_again"), file=sys.stderr, flush=True)
        else:
            print(words("serve.shared", url=url))
            _show_qr_code(url, words)
            sys.stdout.flush()
            await tunnel.wait_until_it_ends()
            print(words("tunnel.lost"), words("serve.new_links"), flush=True)
        await asyncio.sleep(next(pauses, _SECONDS_BEFORE_REOPENING[-1]))


def _show_qr_code(url: str, words: Words) -> None:
    code = io.StringIO()
    segno.make_qr(url).terminal(code, compact=True, border=2)
    # Its blocks are the light squares, so both colours are set, whatever the terminal's own.
    screen = Screen(words.language)
    if not screen.console.options.ascii_only:
        screen.show(*(Text(line, "grey100 on grey0") for line in code.getvalue().splitlines()))
