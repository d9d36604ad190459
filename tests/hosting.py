"""A real server on loopback, and a client for it."""

import json
import random
import secrets
import threading
import time
from dataclasses import dataclass, replace

import httpx
from websockets.sync.client import connect

from piramides import bots
from piramides.rooms.dependencies import Clock
from piramides.rooms.timing import Timing
from piramides.server import network
from piramides.server.app import create_app
from piramides.server.running import Server
from piramides.server.settings import Limits, Settings

QUICK = Timing(bot_turn=0, goal=0, sweep=0.05, alarm=0.1, push=0)
ENDLESS_ROUND = ["r3-g3", "b3-k3", "r3-t", "b3-t"]
HUMAN, OPEN, BOT = {"kind": "human"}, {"kind": "open"}, {"kind": "bot", "level": "easy"}


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class StackedDealer(random.Random):
    """Seat 0 starts, and the cards named in `top` are dealt first."""

    top = "taxi bee frog boat house fish"

    def sample(self, deck, _):
        ids = self.top.split()
        return sorted(deck, key=lambda card: ids.index(card.id) if card.id in ids else len(ids))

    def randrange(self, _):
        return 0


class SkippingClock(Clock):
    ahead = 0

    def now(self):
        return super().now() + self.ahead

    async def overslept(self, seconds):
        await self.sleep(seconds)
        return False


class Host:
    has_stopped = False

    def __init__(self, database, port=0, on_switch=None, timing=None, stop_seconds=3, **settings):
        self.dealer = settings.pop("dealer", StackedDealer())
        timing = replace(QUICK, **timing or {})
        # A test that leaves a request hanging should not wait long for it.
        settings["limits"] = replace(settings.get("limits", Limits()), stop_seconds=stop_seconds)
        self.settings = Settings(
            database, timing=timing, rng=self.dealer, clock=SkippingClock(), **settings
        )
        self.port, self._on_switch = port, on_switch
        self.start()
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=30)

    def start(self):
        app = create_app(self.settings)
        self.store, self.rooms = app.state.store, app.state.rooms.registry.loaded
        self.server = Server(app, network.listen("127.0.0.1", self.port), self._on_switch)
        self.port, self.url = self.server.port, self.server.url
        self._thread = threading.Thread(target=self.server.run, daemon=True)
        self._thread.start()

    def skip(self, seconds):
        """Move the time of day on. A running server takes that for time that it has been up."""
        if self._thread.is_alive():
            self.http.get("healthz")  # It must have started first.
        self.settings.clock.ahead += seconds

    def stop(self):
        self.has_stopped = True
        self.server.stop()
        self._thread.join()

    def restart(self):
        self.stop()
        self.start()

    def game(self, room_id):
        """The whole truth, which no client may have."""
        return self.rooms[room_id].room.play.game

    def room(self, *seats, **options):
        reply = self.http.post("api/rooms", json={"seats": seats, **options})
        assert reply.status_code == 200, reply.text
        return Device(self.http, **reply.json())

    def pair(self, **options):
        """Two people on two devices, with the game started."""
        ana = self.room(HUMAN | {"name": "Ana"}, OPEN, **options)
        return ana, ana.joined_by("Luis")


@dataclass
class Device:
    http: httpx.Client
    id: str
    token: str | None

    def request(self, method, path, body=None, **params):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return self.http.request(method, path, json=body, headers=headers, params=params)

    def get(self, path="", **params):
        return self.request("GET", f"api/rooms/{self.id}{path}", **params)

    def state(self, **params):
        return self.get(**params).raise_for_status().json()

    def move(self, move, version=None):
        body = {"move": move, "version": self.state()["version"] if version is None else version}
        return self.request("POST", f"api/rooms/{self.id}/moves", body)

    def resign(self, **params):
        return self.request("POST", f"api/rooms/{self.id}/resign", {}, **params)

    def do(self, action, **body):
        return self.request("POST", f"ui/{action}", body, room=self.id)

    def offer(self, seat):
        """Return the secret of a link to that seat."""
        secret = secrets.token_hex(16)
        self.do("offer_a_seat", seat=seat, secret=secret).raise_for_status()
        return secret

    def listing(self, *others):
        """What a list of games says of this room, and of those others."""
        tokens = {one.id: [one.token] for one in (self, *others)}
        return self.http.post("ui/summarise_rooms", json={"tokens": tokens}).json()

    def join(self, name="Luis", **body):
        return self.http.post(f"api/rooms/{self.id}/join", json={"name": name, **body})

    def joined_by(self, name):
        return replace(self, token=self.join(name).raise_for_status().json()["token"])

    def spectator(self):
        return replace(self, token=None)

    def socket(self, **options):
        url = str(self.http.base_url).replace("http", "ws", 1)
        return connect(f"{url}api/rooms/{self.id}/live", proxy=None, **options)

    def hello(self, socket, **extra):
        socket.send(json.dumps({"type": "hello", "token": self.token, **extra}))
        return heard(socket)


@dataclass
class Gathering(Device):
    """A device's place in a gathering: the organiser's, or a member's."""

    code: str = ""

    @classmethod
    def on(cls, host, **plan):
        return cls(
            host.http, **host.http.post("api/gatherings", json=plan).raise_for_status().json()
        )

    def join(self, name, **body):
        return self.http.post(f"api/gatherings/{self.id}/join", json={"name": name, **body})

    def begin(self):
        return self.request("POST", f"api/gatherings/{self.id}/rounds", {})

    def standing(self):
        return self.request("GET", f"api/gatherings/{self.id}").raise_for_status().json()

    def table(self):
        return Device(self.http, self.standing()["room"], self.token)


def heard(socket):
    return json.loads(socket.recv(20))


def refusal(reply):
    assert set(reply.json()) == {"code", "message"}
    return reply.status_code, reply.json()["code"]


def good_move(game):
    return str(bots.create("easy", len(game.history)).choose(game.view(game.turn)))
