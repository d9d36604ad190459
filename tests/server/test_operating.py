"""Stopping a server, and watching it."""

import os
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from piramides.app.results import File
from piramides.server.app import create_app
from piramides.server.errors import StartError
from piramides.server.fair_queue import FairQueue
from piramides.server.settings import Settings
from tests.hosting import eventually, refusal
from tests.processes import free_port
from tests.server.test_fairness import RECORD


def pdf_when_told(*_):
    Path("started").touch()
    while not Path("finish").exists():
        time.sleep(0.01)
    return File(b"%PDF", "application/pdf")


@pytest.fixture
def order_pdfs(monkeypatch):
    """Returns once the server has accepted them all. They wait for the file `finish`."""
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr("piramides.app.printing.pdf", pdf_when_told)
    accepted, slot = [], FairQueue.slot
    monkeypatch.setattr(FairQueue, "slot", lambda queue: accepted.append(1) or slot(queue))
    with ThreadPoolExecutor(40) as clients:

        def order_pdfs(host, count):
            orders = [
                clients.submit(host.http.post, "ui/print_and_play", json={}) for _ in range(count)
            ]
            eventually(lambda: len(accepted) == count and Path("started").exists(), 60)
            return orders

        yield order_pdfs
        Path("finish").touch()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.slow
def test_a_small_job_passes_the_pdfs_and_a_stop_finishes_them_all(serve, order_pdfs, caplog):
    host = serve(stop_seconds=60)
    orders = order_pdfs(host, 40)
    assert host.http.post("ui/read_a_deck", content=RECORD).status_code == 422
    assert not any(order.done() for order in orders)
    (stopping := threading.Thread(target=host.stop)).start()
    eventually(lambda: not is_listening(host.port))
    Path("finish").touch()
    stopping.join()
    assert ({order.result().content for order in orders}, caplog.text) == ({b"%PDF"}, "")


@pytest.mark.slow
def test_a_stop_that_runs_out_of_time_says_so_to_each_client_and_once_in_the_log(
    serve, order_pdfs, caplog
):
    host = serve(stop_seconds=0)
    orders = order_pdfs(host, 40)
    host.stop()
    assert {refusal(order.result()) for order in orders} == {(503, "stopping")}
    assert ("Traceback" in caplog.text, len(caplog.records) <= 1) == (False, True)


def test_metrics_count_calls_on_their_own_port_and_hold_nothing_of_a_room(serve):
    host = serve(metrics_address=("127.0.0.1", port := free_port()))
    ana, luis = host.pair()
    ana.move("r3-t"), ana.move("g3-t")
    with luis.socket() as following:
        luis.hello(following)
        text = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
    for outcome in ("ok", "not_your_turn"):
        assert f'piramides_call_seconds_count{{call="make_a_move",outcome="{outcome}"}} 1.0' in text
    assert "piramides_sockets 1.0" in text
    assert [
        secret for secret in (ana.id, ana.token, "Ana", "Luis", "127.0.0") if secret in text
    ] == []
    assert host.http.get("metrics").status_code == 404


def test_a_taken_port_for_metrics_is_named_and_leaves_the_database_free(serve, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(StartError, match="in use"):
        create_app(
            Settings(f"sqlite:///{tmp_path}/rooms.sqlite", metrics_address=taken.getsockname())
        )
    assert serve().http.get("healthz").is_success
