import base64
import json
import re
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from distributed import LocalCluster

from piramides import Game, load_record
from piramides.lab.findings import share
from tests.hosting import eventually

ROOT = Path(__file__).parents[2]


@pytest.fixture
def simulate(run):
    def simulate(arguments):
        result = run("simulate", *arguments.split(), "--json")
        assert result.status == 0, result.err
        return json.loads(result.out)

    return simulate


@pytest.mark.slow
def test_a_seed_gives_the_same_results_on_one_process_on_two_and_on_dask(simulate):
    plan = "bot:easy bot:expert,playouts=200 --games 10 --goals 2 --seed"
    alone = simulate(f"{plan} 1 --jobs 1")
    assert alone == simulate(f"{plan} 1 --jobs 2") != simulate(f"{plan} 2")
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, **options) as cluster:
        assert simulate(f"{plan} 1 --scheduler {cluster.scheduler_address}") == alone


def test_the_figures_are_those_of_the_saved_records_with_seats_rotated(simulate):
    found = simulate("bot:easy bot:random bot:normal --games 9 --max-turns 60 --seed 1 --records r")
    records = [load_record(path) for path in sorted(Path("r").iterdir())]
    games = [record.game for record in records]
    assert len({game.order for game in games}) == 3
    assert len({(record.game.order, record.players[0]) for record in records}) == 9
    won = [(record, record.game.outcome.winner) for record in records if record.game.outcome]
    assert 0 < len(won) < 9 == len(won) + found["unfinished"]["count"]
    by_bot = Counter(record.players[seat].level for record, seat in won)
    assert Counter({bot["name"]: bot["wins"]["count"] for bot in found["bots"]}) == by_bot
    by_seat = Counter({n: seat["wins"]["count"] for n, seat in enumerate(found["seats"])})
    assert by_seat == Counter(seat for _, seat in won)
    assert found["turns"]["median"] == sorted(len(game.history) for game in games)[4]
    for card in found["cards"]:
        moves = [str(move) for game in games for move in game.moves]
        held = sum(one.id == card["id"] for game in games for hand in game.hands for one in hand)
        assert card["exchanged"] == moves.count(f"x:{card['id']}")
        assert card["drawn"] == card["scored"] + card["exchanged"] + held


def test_an_interval_is_wilsons():
    assert share(8, 10)["interval"] == [0.4902, 0.9433]


def test_two_rule_sets_are_compared_on_the_same_deals(simulate):
    found = simulate("bot:easy --games 6 --seed 1 --vs-rules goals=1 --records r")
    one, other = (load_record(f"r/game-000003{letter}.json").game for letter in "ab")
    assert (one.order, one.rules.goals, other.rules.goals) == (other.order, 5, 1)
    assert found["versus"]["extra_turns"]["interval"][1] < 0


def test_the_report_stands_alone_and_names_stay_text(run):
    name = "<b>$x^$"
    run("deck", "export", "d.csv")
    Path("d.csv").write_bytes(Path("d.csv").read_bytes().replace(b"Bee", name.encode()))
    result = run("simulate", "bot:easy", "--games", 4, "--vs-deck", "d.csv", "--report", "r.html")
    assert name in result.out
    page = Path("r.html").read_text("utf-8")
    assert not re.search('<b>|<script|href=|src="(?!data:)', page)
    charts = [base64.b64decode(chart) for chart in re.findall(r'base64,([^"]+)', page)]
    assert len(charts) == 6
    assert name in ElementTree.fromstring(charts[-1]).itertext()


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("1 / 0", "failed on turn 1.*ZeroDivisionError"),
        ("'r2-t'", "illegal move “r2-t”.*never two"),
    ],
)
def test_a_users_faulty_bot_is_named_with_its_games_seed(run, body, told):
    module = f"faulty{len(told)}"
    note = "open('hand', 'w').write(view.hand[0].id)"
    Path(f"{module}.py").write_text(
        f"class Mine:\n def choose(self, view):\n  {note}\n  return {body}"
    )
    result = run("simulate", f"bot:{module}:Mine", "bot:easy", "--games", 1)
    assert result.status == 1
    assert re.search(f"{module}:Mine.*{told}", result.err)
    seed = int(re.search(r"with seed (\d+)", result.err)[1])
    assert Game.new(seed=seed).hands[0][0].id == Path("hand").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("Ana bot:easy", "only bots"),
        ("bot:expert,seconds=1", "playouts=N"),
        ("bot:no.where:Bot", "No module named"),
        ("--vs-rules colours=2", "takes pairs"),
        ("--vs-rules goals=9", "goals cannot be"),
        ("--games 0", "1 or more"),
        ("--report none/r.html", "no such file"),
    ],
)
def test_bad_input_is_refused_before_any_game(run, arguments, cause):
    assert cause in run("simulate", *arguments.split()).err


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_reports_what_is_done_and_leaves_no_worker_holding_the_pipes(stop):
    options = "simulate bot:easy --games 99999 --jobs 1 --json --records r"
    command = [sys.executable, "-m", "piramides", *options.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        eventually(lambda: list(Path().glob("r/*.json")), 60)
        process.send_signal(stop)
        out, err = process.communicate(timeout=60)
    found = json.loads(out)
    assert (process.returncode, err, found["interrupted"]) == (130, b"", True)
    assert 0 < found["games"] < 99999


@pytest.mark.parametrize(("name", "said"), [("own_bot", " wins "), ("against_normal", "Reward: -")])
def test_the_examples_run(name, said):
    assert said in subprocess.check_output(
        [sys.executable, ROOT / f"examples/{name}.py"], text=True
    )


@pytest.mark.parametrize(("start", "other"), [("nests", "loose"), ("loose", "nests")])
def test_the_two_starts_can_be_compared(simulate, start, other):
    simulate(f"--games 1 --max-turns 4 --start {start} --vs-rules start={other} --records r")
    games = [load_record(path).game.rewound() for path in Path("r").iterdir()]
    assert {game.rules.start: len(game.towers) for game in games} == {"nests": 5, "loose": 15}


def test_every_vs_rules_counts(simulate):
    together = simulate("bot:easy --games 2 --seed 1 --vs-rules goals=1,lock=unit")
    assert (
        simulate("bot:easy --games 2 --seed 1 --vs-rules goals=1 --vs-rules lock=unit") == together
    )
