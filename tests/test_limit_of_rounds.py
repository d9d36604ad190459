"""The limit of rounds in the terminal, the lab, the environments, print and the HTTP API."""

import io
import json

import numpy as np
import pdfplumber
import pytest
from gymnasium.utils.env_checker import check_env

from piramides import Player, Record, Rules, save_record
from piramides.art.sheets.booklet import booklet
from piramides.art.sheets.edition import Edition
from piramides.envs import encoding, gymnasium, pettingzoo
from piramides.formats.schema import RulesJson
from tests.hosting import HUMAN, OPEN
from tests.positions import LEVEL_AFTER_TWO_ROUNDS, after, after_goals, dealt


def saved(moves, rounds, **options):
    game = dealt("island cactus poppy rainbow", rules=Rules(start="loose", rounds=rounds))
    save_record(Record([Player("Ana"), Player("Luis")], after(game, moves), **options), "g.json")
    return "g.json"


def test_the_terminal_shows_the_rounds_left_who_leads_and_why_the_game_ended(run):
    typed = "\n".join([*LEVEL_AFTER_TWO_ROUNDS.split(), "r3-g3", "b3-k3"])
    said = run("play", "--resume", saved("", 3), typed=typed).prose
    lines = [
        "After 3 rounds",
        "3 rounds left. Nobody leads yet.",
        "2 rounds left. Ana would win now.",
        "Last round. Tied: Ana would win, for getting there first.",
        "The rounds end in a tie, and Ana wins for getting there first!",
    ]
    assert sorted(lines, key=said.index) == lines
    said = run("play", "--resume", saved("y2-b2 y1-b1", 1), typed="g2-y2").prose
    assert "No rounds left. The next card wins." in said
    assert "no card shown, so Ana wins with the first!" in said


@pytest.mark.parametrize("is_open", [False, True])
def test_a_replay_as_json_has_the_limit_and_says_whether_hands_were_open(run, is_open):
    file = saved(LEVEL_AFTER_TWO_ROUNDS, 2, open_hands=is_open)
    summary = json.loads(run("replay", file, "--json").out)
    assert summary["outcome"] == {"winner": 0, "reason": "most_goals"}
    assert (summary["open_hands"], summary["limit"]["is_tied"]) == (is_open, True)


def test_the_lab_lists_the_ending_only_if_a_variant_has_a_limit(run):
    usual = ("simulate", "bot:easy", "--games", 2, "--seed", 1, "--jobs", 1)
    assert "most_goals" not in json.loads(run(*usual, "--json").out)["endings"]
    found = json.loads(run(*usual, "--json", "--vs-rules", "rounds=3").out)
    assert [one["endings"]["most_goals"]["count"] for one in (found, found["versus"])] == [0, 2]
    assert "Limit of rounds" in run(*usual, "--rounds", 3, "--vs-rules", "rounds=none").prose


def test_an_observation_gains_the_leader_and_the_turns_left_at_its_end():
    usual, limited = (after_goals(".G.", 3, rounds=rounds).view(2) for rounds in (None, 4))
    seen = encoding.observation(limited)
    assert np.array_equal(seen[:-4], encoding.observation(usual))
    assert list(seen[-4:]) == [0, 0, 1, 0.75]
    assert "turns left: 9, leader: 1" in encoding.describe(limited)


@pytest.mark.filterwarnings("error", "ignore:.*not having a spec")
def test_in_an_environment_the_limit_is_an_ending_and_not_a_cut():
    rules = Rules(start="loose", rounds=2)
    check_env(gymnasium.env(["easy"], rules=rules, render_mode="ansi"))
    table = pettingzoo.env(rules=rules)
    table.reset(options={"order": dealt("island cactus poppy rainbow").order, "first": 0})
    for move in LEVEL_AFTER_TWO_ROUNDS.split():
        table.step(table.action_for(move))
    assert table.rewards == {"player_0": 1, "player_1": -1}
    assert (all(table.terminations.values()), any(table.truncations.values())) == (True, False)


def test_the_printed_rules_and_reminders_state_the_limit():
    pdf = booklet(Edition(rules=Rules(rounds=12), pyramids="none")).pdf
    *_, reminders, rules = pdfplumber.open(io.BytesIO(pdf)).pages
    assert "most cards after 12 rounds" in reminders.extract_text()
    assert "House rule: After 12 rounds" in rules.extract_text()


def test_a_room_ends_by_the_limit_and_keeps_it_through_a_restart(host):
    host.dealer.top = "island cactus poppy rainbow"
    seats = host.pair(rules={"start": "loose", "rounds": 2})
    *earlier, last = LEVEL_AFTER_TWO_ROUNDS.split()
    for number, move in enumerate(earlier):
        seats[number % 2].move(move).raise_for_status()
    host.restart()
    limit = seats[1].get().json()["limit"]
    assert (limit["rounds_left"], limit["leader"], limit["is_tied"]) == (1, 0, False)
    state = seats[1].move(last).json()
    assert (state["status"], state["outcome"]) == ("over", {"winner": 0, "reason": "most_goals"})
    assert Record.from_json(seats[0].get("/record").content).game.rules.rounds == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": {"rounds": 201}}, "from 1 to 200"),
        ({"rules": {"rounds": 5}, "cards_only": True}, "cannot have a limit of rounds"),
    ],
)
def test_a_room_with_a_bad_limit_is_refused(host, options, cause):
    reply = host.http.post("api/rooms", json={"seats": [HUMAN, OPEN], **options})
    assert (reply.status_code, cause in reply.json()["message"], host.rooms) == (422, True, {})


def test_a_usual_room_is_stored_as_an_earlier_release_would_read_it():
    assert "rounds" not in RulesJson.of(Rules()).model_dump_json()
