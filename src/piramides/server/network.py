"""This computer's addresses, and listening on them."""

import errno
import os
import re
import socket
from functools import lru_cache
from ipaddress import ip_address, ip_network
from urllib.parse import quote

import ifaddr

from piramides.server.errors import StartError

_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|bridge|veth|lxc|lxd|cni|podman|u?tun|tap|ppp|ipsec|wg|zt)|vir(br|tual)|vmnet"
    r"|vmware|vbox|hyper-v|vpn|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx|anyconnect"
)
_SHARED_ADDRESSES = ip_network("100.64.0.0/10")
"""Used by some campus and mobile networks, and by some VPNs."""

_BACKLOG = 2048


@lru_cache(maxsize=256)  # It is asked at each request, and parsing an address is slow.
def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def lan_addresses() -> list[str]:
    """List this computer's private IPv4 addresses, with the likeliest to be the Wi-Fi's first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL_ADAPTER.search(adapter.nice_name.lower()))
        for address in (ip_address(one.ip) for one in adapter.ips if isinstance(one.ip, str)):
            is_shared, is_usual = address in _SHARED_ADDRESSES, str(address).startswith("192.168.")
            is_local = address.is_private and not (address.is_loopback or address.is_link_local)
            if is_local or is_shared:
                ranked.append((is_virtual, is_shared, not is_usual, str(address)))
    return [address for *_, address in sorted(ranked)]


def url_of(host: str, port: int, root_path: str = "") -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{quote(root_path)}/"


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # `create_server` would pass a resolver's error number on as if it were the system's.
        found = socket.getaddrinfo(host or None, port, family, flags=socket.AI_PASSIVE)
        listener = socket.create_server(found[0][4], family=family, backlog=_BACKLOG)
    except (socket.gaierror, UnicodeError) as error:
        raise StartError("host_not_found", host=host) from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartError("port_in_use", port=port) from error
        why = os.strerror(error.errno) if error.errno else error.strerror
        raise StartError("cannot_listen", host=host, port=port, reason=why) from error
    # Accepted sockets inherit this. Without it, a reply can wait 40 ms for its second packet.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
