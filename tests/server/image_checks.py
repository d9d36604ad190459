"""The image, set up as compose.yaml and render.yaml say. `scripts/check_image.sh` runs these."""

import json
import os
import re
import shutil
import ssl
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import httpx
import pytest
import yaml
from websockets.exceptions import ConnectionClosed

from benchmarks.cluster import Cable
from piramides.server.settings import Limits
from tests.containers import CHECKOUT, PATIENCE, Container
from tests.hosting import HUMAN, OPEN, Device, eventually, heard, refusal
from tests.processes import free_port
from tests.programs import needed

# A certificate from Caddy's own authority, which only this test trusts, and no port but ours.
ON_LOOPBACK = """{
	admin off
	auto_https disable_redirects
	default_bind 127.0.0.1
	skip_install_trust
	servers {
		protocols h1 h2
	}
}
"""
FAULTS = re.compile("Traceback|Permission|share one client's limits")


class Retrying(httpx.HTTPTransport):
    """Repeats a request that gets 503, as the page does. On a busy machine PostgreSQL is slow."""

    def handle_request(self, request):
        def attempt():
            reply = super(Retrying, self).handle_request(request)
            return reply if reply.status_code != 503 else reply.close()

        return eventually(attempt, PATIENCE)


@pytest.fixture
def root():
    return Path(needed(os.environ.get("PIRAMIDES_TEST_IMAGE"), "run scripts/check_image.sh"))


def compose_services(root, dot_env):
    """As Compose reads them. It checks the file against its schema."""
    shutil.copy(CHECKOUT / "compose.yaml", ".")
    Path(".env").write_text(dot_env)
    command = [root / "base/bin/docker-compose", "config", "--format", "json"]
    done = subprocess.run(command, capture_output=True, text=True)
    return json.loads(done.stdout)["services"] if done.returncode == 0 else done.stderr


@contextmanager
def caddy(root, service, port):
    """Run the service's own command and Caddyfile. Yields the certificate of its authority."""
    [mount] = (one for one in service["volumes"] if one["type"] == "bind")
    written = (CHECKOUT / Path(mount["source"]).relative_to(Path.cwd())).read_text("utf-8")
    # Only a server that listens on every address, as it must in a container, answers on this one.
    Path("Caddyfile").write_text(ON_LOOPBACK + written.replace("game:8315", f"127.0.0.2:{port}"))
    command = [
        word.replace("$$", "$").replace(mount["target"], "Caddyfile") for word in service["command"]
    ]
    variables = {"PATH": f"{root}/base/bin:{os.defpath}", "HOME": str(Path.cwd())}
    with subprocess.Popen(command, env=variables | service["environment"]) as process:
        try:
            yield Path(".local/share/caddy/pki/authorities/local/root.crt").absolute()
        finally:
            process.kill()


def answers(url, authority):
    with suppress(OSError, httpx.TransportError):
        trust = ssl.create_default_context(cafile=authority)
        return httpx.get(f"{url}healthz", verify=trust, trust_env=False).is_success and trust


def play_a_game(url, **variables):
    """Return the address of its record."""
    command = [sys.executable, CHECKOUT / "scripts/check_page.py", url]
    return subprocess.check_output(command, env=os.environ | variables, text=True).strip()


def new_pair(http):
    ana = Device(http, **http.post("api/rooms", json={"seats": [HUMAN, OPEN]}).json())
    return ana, ana.joined_by("Luis")


def make_a_move(*pair):
    mover = pair[pair[0].state()["turn"]]
    return mover.move(mover.state()["legal_moves"][0]).raise_for_status().json()["version"]


def check_visitors(url, one, other):
    """Each has limits of their own, whatever they say of themselves, and neither is the owner."""

    def guess(http, n):
        made_up = {"X-Forwarded-For": f"198.51.{n // 250}.{n % 250}"}
        return http.post("ui/find_by_code", json={"code": "1"}, headers=made_up).status_code

    assert any(guess(one, n) == 429 for n in range(2 * Limits().wrong_codes_per_half_hour))
    assert guess(other, 0) == 404
    local = {"Host": "localhost", "X-Forwarded-For": "127.0.0.1"}
    told = other.post("ui/describe_the_network", json={}, headers=local).json()
    assert (told["urls"], told["can_switch"], told["install_command"]) == ([url], False, None)
    for switch in ("ui/switch_the_network", "ui/switch_the_tunnel"):
        reply = other.post(switch, json={"is_open": False}, headers=local)
        assert refusal(reply) == (403, "only_this_computer")


def test_compose_asks_for_the_address_and_passes_other_options_on(root):
    assert "put your address in .env" in compose_services(root, "")
    chosen = "PIRAMIDES_PUBLIC_URL=https://example.org\nPIRAMIDES_RETENTION_DAYS=90\nPORT=1"
    game = compose_services(root, chosen)["game"]
    variables = game["environment"]
    assert (variables["PIRAMIDES_RETENTION_DAYS"], variables["PORT"]) == ("90", "8315")
    assert "ports" not in game, "it believes whoever can connect to it"
    assert int(game["stop_grace_period"].removesuffix("s")) > Limits().stop_seconds + 2


def test_behind_caddy_it_plays_stops_cleanly_and_is_restored_as_the_manual_says(root):
    port, url = free_port(), f"https://localhost:{free_port()}/"
    services = compose_services(root, f"PIRAMIDES_PUBLIC_URL={url}")
    manual = (CHECKOUT / "docs/hosting.md").read_text("utf-8")
    back_up, restore = (
        block.splitlines()
        for block in re.findall(r"```sh\n(docker compose (?:exec|stop).*?)```", manual, re.S)
    )
    with ExitStack() as stack:
        variables = services["game"]["environment"] | {"PORT": str(port)}
        game = stack.enter_context(Container(root, variables))
        assert not game.is_healthy()
        game.start()
        assert Path(f"/proc/{game.process.pid}").stat().st_uid != 0
        authority = stack.enter_context(caddy(root, services["caddy"], port))
        trust = eventually(lambda: answers(url, authority), PATIENCE)

        def visitor(address):
            link = httpx.HTTPTransport(verify=trust, local_address=address)
            return stack.enter_context(httpx.Client(base_url=url, transport=link, timeout=PATIENCE))

        http = visitor("127.0.0.3")
        assert http.get("service-worker.js").is_success
        record = play_a_game(url, SSL_CERT_FILE=str(authority))
        check_visitors(url, visitor("127.0.0.4"), http)

        ana, luis = new_pair(http)
        with ana.socket(ssl=trust, open_timeout=PATIENCE) as socket:
            ana.hello(socket)
            version = make_a_move(ana, luis)
            eventually(lambda: heard(socket)["state"]["version"] == version)
            for line in back_up:
                game.compose(line)
            later = make_a_move(ana, luis)
            game.stop()
            with pytest.raises(ConnectionClosed) as closed:
                eventually(lambda: not heard(socket))
        assert closed.value.rcvd.code == 1012
        assert not (game.volume / "rooms.sqlite-wal").exists()
        game.start()
        assert ana.state()["version"] == later

        for line in restore:
            game.compose(line)
        assert (ana.state()["version"], http.get(record).status_code) == (version, 200)
        assert not FAULTS.search(game.log), game.log


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_as_on_render_it_needs_nothing_typed_and_a_game_outlives_a_deploy(root, database):
    blueprint = yaml.safe_load((CHECKOUT / "render.yaml").read_text("utf-8"))
    [service], [postgres] = blueprint["services"], blueprint["databases"]
    assert service["maxShutdownDelaySeconds"] > Limits().stop_seconds + 2
    url = "https://piramides.example"
    with ExitStack() as stack:
        over_tcp = stack.enter_context(closing(Cable(database))).database
        given = {
            (postgres["name"], "connectionString"): over_tcp.replace("postgresql:", "postgres:")
        }
        variables = {
            one["key"]: one.get("value") or given[tuple(one["fromDatabase"].values())]
            for one in service["envVars"]
        }

        def deploy():
            port = str(free_port())
            own = {"PORT": port, "RENDER_EXTERNAL_URL": url}
            container = stack.enter_context(Container(root, variables | own)).start()
            return container, f"http://127.0.0.1:{port}/"

        def visitor(server, address):
            def as_render_would(request):
                chain = [
                    *request.headers.get_list("X-Forwarded-For"),
                    address,
                    "192.0.2.99",
                    "10.0.0.1",
                ]
                request.headers["X-Forwarded-For"] = ", ".join(chain)
                request.headers["CF-Connecting-IP"] = address

            options = {"transport": Retrying(), "event_hooks": {"request": [as_render_would]}}
            return stack.enter_context(httpx.Client(base_url=server, timeout=PATIENCE, **options))

        old, server = deploy()
        http = visitor(server, "203.0.113.1")
        assert http.get(service["healthCheckPath"]).json()["status"] == "ok"
        check_visitors(f"{url}/", visitor(server, "203.0.113.2"), http)
        pair = new_pair(http)
        version = make_a_move(*pair)

        new, http.base_url = deploy()
        old.stop()
        assert make_a_move(*pair) > version
        assert not any(new.volume.iterdir())
        assert not FAULTS.search(old.log + new.log), old.log + new.log
