import ifaddr
import pytest

from piramides.server.network import lan_addresses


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
