import re
import shlex
import signal
import socket
import sys
from pathlib import Path

import httpx
import pexpect
import pytest

from piramides.server.running import Server
from tests.hosting import eventually
from tests.processes import free_port, running


@pytest.fixture
def opened(monkeypatch):
    """A browser that only notes what it is asked to open."""
    Path("opened").touch()
    Path("browser.py").write_text("import sys; print(sys.argv[1], file=open('opened', 'a'))")
    monkeypatch.setenv("BROWSER", f"{sys.executable} browser.py %s")
    return lambda: Path("opened").read_text().split()


def remember_port():
    Path("data").mkdir()
    Path("data/port").write_text(str(port := free_port()))
    return port


@pytest.mark.slow
def test_the_bare_command_opens_the_page_on_its_usual_port_and_runs_once(opened):
    url = f"http://127.0.0.1:{remember_port()}/"
    with running() as first:
        assert "<title>Pirámides" in httpx.get(url, trust_env=False).text
        with running() as second:
            assert "already running" in second.said
            assert second.wait(30) == 0
        assert eventually(lambda: len(opened()) == 2 and opened()) == [first.url] * 2
        secret = first.url.removeprefix(f"{url}#owner=")
        for given, may in ((secret, True), ("", False)):
            asking = {"headers": {"X-Piramides-Owner": given}, "trust_env": False}
            assert httpx.post(f"{url}ui/describe_the_network", **asking).json()["can_switch"] is may
        first.send_signal(signal.SIGINT)
        assert first.wait(30) == 130
        assert "Traceback" not in first.stdout.read()


@pytest.mark.slow
def test_a_taken_port_is_avoided_but_not_forgotten(opened):
    port = remember_port()
    with socket.create_server(("127.0.0.1", port)), running() as detour:
        assert f"usual port, {port}" in detour.said
        assert eventually(opened) == [detour.url]
    with running() as again:
        assert f":{port}/" in again.url


def test_variables_set_options_and_a_second_server_is_refused(run):
    port = free_port()
    with running("serve", PIRAMIDES_PORT=str(port), PIRAMIDES_ROOT_PATH="games/x/") as server:
        assert server.url == f"http://127.0.0.1:{port}/games/x/"
        assert httpx.get(f"{server.url}web/main.js", trust_env=False).is_success
        assert "Another Pirámides server" in run("serve", "--port", 0).err
        assert f"Port {port} is in use" in run("serve", "--port", port, "--data-dir", "other").err


def test_only_a_terminal_is_told_to_keep_its_window_open():
    with running("serve", "--port", 0) as server:
        assert httpx.get(server.url, trust_env=False).is_success
        server.terminate()
        assert "window" not in server.said + server.stdout.read()
    with pexpect.spawn(sys.executable, ["-m", "piramides", "serve", "--port", "0"]) as terminal:
        assert terminal.expect(["Keep this window open", pexpect.EOF]) == 0


def test_a_hosting_services_port_is_used_unless_another_is_given(run, monkeypatch):
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as two,
    ):
        theirs, ours = one.getsockname()[1], two.getsockname()[1]
        monkeypatch.setenv("PORT", str(theirs))
        assert f"Port {theirs} is in use" in run("serve", "--data-dir", "a").err
        monkeypatch.setenv("PIRAMIDES_PORT", str(ours))
        assert f"Port {ours} is in use" in run("serve", "--data-dir", "b").err
        assert f"Port {theirs} is in use" in run("serve", "--data-dir", "c", "--port", theirs).err


def test_lan_prints_the_address_and_a_qr_code(run, monkeypatch):
    monkeypatch.setattr(Server, "run", lambda _, beside: None)
    monkeypatch.setattr("piramides.server.running.tune_the_interpreter", lambda: None)
    monkeypatch.setattr(Server, "urls", lambda _: ["http://192.168.1.5:8315/"])
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    result = run("serve", "--lan", "--host", "127.0.0.1", "--port", 0)
    assert "\x1b[38;5;231;48;5;16m█" in result.out  # White on black, on any background.
    assert "can open http://192.168.1.5:8315/" in result.out
    assert result.out.count("█") > 100


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--database", "mysql://x"], "must look like sqlite"),
        (["--database", "postgresql://ana:hush@/x?host=/none"], "ana:***@/x cannot be opened"),
        (["--public-url", "example.org"], "must look like https"),
        (["--port", "70000"], "from 0 to 65535"),
    ],
)
def test_a_server_that_cannot_start_says_why(run, arguments, cause):
    result = run("serve", *arguments)
    assert (result.status != 0, cause in result.err, "hush" in result.err) == (True, True, False)


@pytest.mark.slow
def test_the_hosting_pages_serve_commands_start_a_server(cloudflared):
    docs = Path(__file__).parents[2] / "docs"
    page = "".join((docs / name).read_text("utf-8") for name in ("hosting.md", "server.md"))
    commands = re.findall("piramides (serve [^`\n]*)", page)
    assert commands
    for command in commands:
        with running(*shlex.split(command), "--host", "127.0.0.1", "--port", 0) as server:
            assert httpx.get(f"{server.url}healthz", trust_env=False).is_success


def test_a_sub_path_with_an_accent_works_and_ctrl_c_gives_130():
    with running("serve", "--port", 0, "--public-url", "https://x.org/pir%C3%A1mides/") as server:
        assert server.url.endswith("/pir%C3%A1mides/")
        assert httpx.get(f"{server.url}healthz", trust_env=False).is_success
        server.send_signal(signal.SIGINT)
        assert (server.wait(30), "Traceback" in server.stdout.read()) == (130, False)
