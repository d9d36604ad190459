import socket

import ifaddr
import pytest

from piramides.server.errors import StartError
from piramides.server.network import lan_addresses, listen


def addresses_of(monkeypatch, adapters):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    return lan_addresses()


@pytest.mark.parametrize("virtual", ["bridge100", "TAP-Windows Adapter V9", "utun3", "docker0"])
def test_a_hotspot_comes_before_a_bridge_or_a_vpn(monkeypatch, virtual):
    adapters = {virtual: "192.168.64.1", "en0": "172.20.10.2", "lo": "127.0.0.1"}
    assert addresses_of(monkeypatch, adapters) == ["172.20.10.2", "192.168.64.1"]


def test_a_carriers_shared_range_counts_as_a_local_network(monkeypatch):
    adapters = {"tailscale0": "100.64.0.1", "wlan0": "100.70.1.2", "eth0": "8.8.8.8"}
    assert addresses_of(monkeypatch, adapters) == ["100.70.1.2", "100.64.0.1"]


@pytest.mark.parametrize("number", [-2, 8, 11001], ids=["Linux", "macOS", "Windows"])
def test_a_mistyped_host_gets_its_true_reason(monkeypatch, number):
    def fail(*arguments, **options):
        raise socket.gaierror(number, "not known")

    monkeypatch.setattr(socket, "getaddrinfo", fail)
    with pytest.raises(StartError, match="“locahost”: no address was found"):
        listen("locahost", 0)


def test_a_port_is_listened_on_only_once():
    with listen("127.0.0.1", 0) as first, pytest.raises(StartError) as refused:
        listen(*first.getsockname())
    assert refused.value.code == "port_in_use"
