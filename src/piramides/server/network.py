"""This computer's addresses, and listening on them."""

import errno
import os
import socket
from ipaddress import ip_address

import ifaddr

from piramides.server.errors import StartError

_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "wg",
    "hyper-v",
)
_BACKLOG = 2048


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def lan_addresses() -> list[str]:
    """List this computer's private IPv4 addresses, with the likeliest to be the Wi-Fi's first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        is_virtual = name.startswith(_VIRTUAL_ADAPTERS) or "virtual" in name
        for address in (ip_address(one.ip) for one in adapter.ips if isinstance(one.ip, str)):
            if address.is_private and not (address.is_loopback or address.is_link_local):
                ranked.append((is_virtual, not str(address).startswith("192.168."), str(address)))
    return [address for *_, address in sorted(ranked)]


def url_of(host: str, port: int, root_path: str = "") -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{root_path}/"


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartError("port_in_use", port=port) from error
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise StartError("cannot_listen", host=host, port=port, reason=why) from error
    # Accepted sockets inherit this. Without it, a reply can wait 40 ms for its second packet.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
