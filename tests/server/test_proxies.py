import socket

import pytest

from piramides.server.settings import Limits

ONE_GUESS = Limits(wrong_codes_per_half_hour=1)
HIDDEN = "does not say who its clients are"


def guess(host, version="1.1", **headers):
    """Send a wrong code as a proxy would, and return the status."""
    headers = {"Host": f"127.0.0.1:{host.port}", "Content_Length": 12, **headers}
    lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    with socket.create_connection(("127.0.0.1", host.port), 20) as link:
        link.sendall(f'POST /ui/find_by_code HTTP/{version}\r\n{lines}\r\n{{"code":"1"}}'.encode())
        return int(link.recv(100).split()[1])


@pytest.mark.parametrize(
    "proxy",
    [
        {"version": "1.0"},
        {"Host": "example.org"},
        {"Referer": "https://example.org/"},
        {"X_Real_IP": "192.0.2.1"},
    ],
)
def test_a_proxy_that_hides_its_clients_is_logged_once_and_none_escapes_by_a_header(
    serve, caplog, proxy
):
    host = serve(limits=ONE_GUESS)
    assert [guess(host, **proxy), guess(host, **proxy)] == [404, 429]
    assert guess(host, **proxy, X_Forwarded_For="192.0.2.9") == 429
    assert caplog.text.count(HIDDEN) == caplog.text.count("X-Forwarded-For $remote_addr") == 1


def test_a_bare_nginx_is_not_believed_even_at_first(serve):
    host = serve(limits=ONE_GUESS)
    assert [guess(host, "1.0", X_Forwarded_For=f"192.0.2.{n}") for n in (1, 2)] == [404, 429]


def test_a_sound_proxy_a_local_program_and_a_health_check_raise_no_doubt(serve, caplog):
    host = serve(limits=ONE_GUESS)
    host.http.get("healthz", headers={"Host": "example.org"}), guess(host)
    replies = [guess(host, Host="example.org", X_Forwarded_For=f"192.0.2.{n}") for n in (1, 2, 1)]
    assert (replies, caplog.text) == ([404, 404, 429], "")


def test_a_proxy_that_is_not_trusted_is_logged_once(serve, caplog, monkeypatch):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "10.0.0.1")
    host = serve(limits=ONE_GUESS)
    assert [guess(host, X_Forwarded_For=f"192.0.2.{n}") for n in (1, 2)] == [404, 429]
    assert caplog.text.count("put its address in FORWARDED_ALLOW_IPS") == 1


def test_a_named_header_tells_clients_apart_whatever_x_forwarded_for_says(
    serve, caplog, monkeypatch
):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "*")
    monkeypatch.setenv("PIRAMIDES_CLIENT_HEADER", "CF-Connecting-IP")
    host = serve(limits=ONE_GUESS)
    host.http.get("healthz", headers={"X-Forwarded-For": "10.0.0.1"})
    clients = ["192.0.2.1", "2001:db8::1", "192.0.2.1", "2001:db8::2"]
    replies = [
        guess(host, CF_Connecting_IP=client, X_Forwarded_For=f"198.51.100.{n}, {client}, 10.0.0.1")
        for n, client in enumerate(clients)
    ]
    assert (replies, caplog.text) == ([404, 404, 429, 429], "")

    unnamed = [{}, {"CF_Connecting_IP": "nobody"}, {"CF_Connecting_IP": "192.0.2.7, 192.0.2.8"}]
    replies = [
        guess(host, **one, X_Forwarded_For=f"203.0.113.{n}") for n, one in enumerate(unnamed)
    ]
    assert (replies, caplog.text.count("PIRAMIDES_CLIENT_HEADER")) == ([404, 429, 429], 1)


def test_a_named_header_is_ignored_from_an_address_that_is_not_trusted(serve, monkeypatch):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "10.0.0.1")
    monkeypatch.setenv("PIRAMIDES_CLIENT_HEADER", "CF-Connecting-IP")
    host = serve(limits=ONE_GUESS)
    assert [guess(host, CF_Connecting_IP=f"192.0.2.{n}") for n in (1, 2)] == [404, 429]
