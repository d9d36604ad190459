"""The link for friends anywhere, with a stand-in for `cloudflared`."""

import os
import signal
import socket
from contextlib import contextmanager

import httpx
import pytest

from piramides.server.cloudflared import install_command
from piramides.server.settings import Limits
from tests.hosting import BOT, HUMAN, eventually, refusal
from tests.processes import running

pytestmark = pytest.mark.slow

OWNER = {"X-Piramides-Owner": "hush"}


@pytest.fixture
def owned(serve):
    return lambda **limits: serve(
        on_switch=lambda _: None, owner_secret="hush", limits=Limits(**limits)
    )


def switch(host, is_open):
    return host.http.post("ui/switch_the_tunnel", json={"is_open": is_open}, headers=OWNER)


def network(host):
    return host.http.post("ui/describe_the_network", headers=OWNER).json()


@contextmanager
def visitor(cloudflared, number=1):
    transport = httpx.HTTPTransport(verify=False, local_address=f"127.0.0.{number}")
    url, headers = f"https://127.0.0.1:{cloudflared.port}", {"Host": cloudflared.run["host"]}
    with httpx.Client(base_url=url, transport=transport, headers=headers, timeout=30) as client:
        yield client


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_it_opens_only_when_asked_and_once_and_closes_with_its_listener(owned, cloudflared):
    host = owned()
    assert network(host)["tunnel_url"] is None
    assert not (cloudflared.folder / "run.json").exists()
    url = switch(host, True).json()["tunnel_url"]
    assert url == f"https://{cloudflared.run['host']}/" == switch(host, True).json()["tunnel_url"]
    with visitor(cloudflared) as far:
        assert f'property="og:image" content="{url}web/preview.png"' in far.get("").text
        assert far.get("web/preview.png").content.startswith(b"\x89PNG")
    assert not switch(host, False).json()["is_tunnel_lost"]
    assert not cloudflared.is_running
    assert not is_listening(cloudflared.run["origin"])


def test_a_visitor_is_never_the_owner_even_with_the_secret(owned, cloudflared):
    switch(owned(), True)
    disguise = OWNER | {"Host": "127.0.0.1", "Cf-Connecting-Ip": "127.0.0.1"}
    origin = f"http://127.0.0.1:{cloudflared.run['origin']}"
    with visitor(cloudflared) as far, httpx.Client(base_url=origin, trust_env=False) as direct:
        for client in (far, direct):
            told = client.post("ui/describe_the_network", headers=disguise).json()
            assert not any(told.values())
            for way in ("network", "tunnel"):
                reply = client.post(
                    f"ui/switch_the_{way}", json={"is_open": False}, headers=disguise
                )
                assert refusal(reply) == (403, "only_this_computer")


def test_visitors_are_limited_one_by_one_whoever_they_claim_to_be(owned, cloudflared):
    switch(host := owned(rooms_per_hour=1), True)
    body, statuses = {"seats": [HUMAN, BOT]}, []
    for claimed, number in enumerate((2, 2, 3)):
        claims = dict.fromkeys(("X-Forwarded-For", "Cf-Connecting-Ip"), f"198.51.100.{claimed}")
        with visitor(cloudflared, number) as far:
            statuses.append(far.post("api/rooms", json=body, headers=claims).status_code)
    assert statuses == [200, 429, 200]
    assert host.http.post("api/rooms", json=body).is_success


@pytest.mark.parametrize(
    ("does", "seconds", "code", "cause"),
    [("fail", 30, "tunnel_failed", "no such host"), ("hang", 4, "tunnel_too_slow", "firewall")],
)
def test_a_tunnel_that_does_not_open_says_why_and_leaves_nothing_running(
    owned, cloudflared, monkeypatch, does, seconds, code, cause
):
    monkeypatch.setenv("CLOUDFLARED_DOES", does)
    reply = switch(host := owned(tunnel_seconds=seconds), True)
    assert refusal(reply) == (409, code)
    assert cause in reply.json()["message"]
    assert network(host)["tunnel_url"] is None
    if (cloudflared.folder / "run.json").exists():  # A slow machine may not have got that far.
        assert not cloudflared.is_running
        assert not is_listening(cloudflared.run["origin"])


def test_a_tunnel_that_dies_is_reported_and_another_can_be_opened(owned, cloudflared):
    first = switch(host := owned(), True).json()["tunnel_url"]
    os.kill(cloudflared.run["pid"], signal.SIGKILL)
    eventually(lambda: network(host)["is_tunnel_lost"])
    assert network(host)["tunnel_url"] is None
    again = switch(host, True).json()
    assert not again["is_tunnel_lost"]
    assert again["tunnel_url"] not in (None, first)


@pytest.mark.parametrize(
    ("system", "machine", "command"),
    [
        ("Windows", "AMD64", "winget install --id Cloudflare.cloudflared"),
        ("Darwin", "arm64", "brew install cloudflared"),
        ("Linux", "aarch64", "/cloudflared-linux-arm64 && sudo chmod +x"),
    ],
)
def test_without_the_program_the_command_that_installs_it_is_given(
    run, monkeypatch, system, machine, command
):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("platform.machine", lambda: machine)
    result = run("serve", "--share", "--port", 0)
    assert result.status != 0
    assert command in install_command()
    assert install_command() in result.err


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_serve_share_prints_each_address_and_the_tunnel_ends_with_it(cloudflared, ending):
    def said_until(text):
        said = ""
        while text not in said:
            said += (line := server.stdout.readline())
            assert line, said
        return said

    with running("serve", "--share", "--port", 0) as server:
        said = said_until("anywhere can open")
        assert said.index("Cloudflare carries the traffic") < said.index(cloudflared.run["host"])
        os.kill(cloudflared.run["pid"], signal.SIGKILL)
        said = said_until("anywhere can open")
        assert said.index("has stopped working") < said.index(cloudflared.run["host"])
        server.send_signal(ending)
        server.wait(30)
        eventually(lambda: not cloudflared.is_running)
        assert "Traceback" not in server.stdout.read()
