"""With seed 7, seat 0 holds the Toucan, the Rooster and the Traffic light."""

import json
import re
from pathlib import Path

import pytest

from piramides import Player, Record, Rules, load_record, save_record
from piramides.terminal import match
from tests.positions import dealt, played_out


def moves_in(path):
    return [str(move) for move in load_record(path).game.moves]


@pytest.mark.parametrize("players", [2, 5])
def test_a_whole_game_fits_80_columns_with_no_colour(run, players):
    game = played_out(3, players)
    names = [f"{letter * 39}" for letter in "ABCDE"[:players]]
    typed = "\n".join(map(str, game.moves))
    result = run("play", *names, "--seed", 3, "--save", "g.json", typed=typed)
    assert result.status == 0
    assert f"{names[game.outcome.winner]} wins" in result.prose
    assert load_record("g.json").game == game
    assert max(map(len, result.out.splitlines()[:-1])) <= 80
    assert "\x1b" not in result.out


def test_cards_and_towers_are_drawn_the_same_way_up(run):
    out = run("play", "--seed", 7).out
    table, hand = out.split("╭", 1)
    assert table.index("/  r3  \\") < table.index("/ r2 \\") < table.index("/r1\\")
    assert hand.index("/y1\\") < hand.index("/ k2 \\") < hand.index("/ g2 \\")


def test_a_scored_figure_is_shown_before_its_tower_falls_and_counts_in_the_races(run):
    save_record(Record([Player("Ana"), Player("Luis")], dealt("taxi")), "g.json")
    out = run("play", "--resume", "g.json", typed="y3-k3\nr3-t\ng3-y3\n").out
    goal = out[out.index("Ana scores a goal: Taxi!") : out.index("The tower is taken apart.")]
    assert re.findall(r"(\w\d) *\\ <", goal) == ["g3", "y3", "k3"]
    assert "/k1\\" in goal
    assert re.search(r"Ana +1/3 +1/4 +1/5 +Taxi \(black\)", out)


def test_a_refusal_says_why_and_asks_again(run):
    result = run("play", "A", "B", "--save", "g.json", typed="r2-t\nwhat\n\nr3 mesa\n")
    assert "never two" in result.prose
    assert "I cannot read “what”" in result.prose
    assert moves_in("g.json") == ["r3-t"]


def test_the_prompt_knows_help_moves_rules_and_quit(run):
    typed = "help\nmoves\nrules\nquit\nr3-t\n"
    result = run("play", "--seed", 7, "--goals", 3, "--save", "g.json", typed=typed)
    for expected in ("save and leave", "k1-y3", "Our ruling", "Any 3 cards win", "--resume g.json"):
        assert expected in result.prose
    assert moves_in("g.json") == []


def test_spanish_players_can_type_spanish(run):
    typed = "ayuda\ncambiar Tucán\nsalir\n"
    result = run("play", "A", "B", "--lang", "es", "--seed", 7, "--save", "g.json", typed=typed)
    assert "A cambia una carta." in result.out
    assert moves_in("g.json") == ["x:toucan"]


def test_a_bots_hand_is_never_printed(run):
    out = run("play", "--seed", 7, "--save", "g.json", typed="r3-t\n").out
    assert not [card for card in load_record("g.json").game.hands[1] if card.name() in out]


def test_the_end_of_input_saves_even_with_no_file_named(run):
    saved = run("play", "Ana", "Luis", typed="r3-t").out.split("--resume ")[1].strip()
    run("play", "--resume", saved, typed="g3-t\n")
    assert moves_in(saved) == ["r3-t", "g3-t"]


def test_a_file_that_stops_taking_saves_is_replaced_by_the_data_folder(run, monkeypatch):
    def save(record, path):
        if path.name == "g.json" and record.game.history:
            raise OSError(28, "full", "g.json")
        save_record(record, path)

    monkeypatch.setattr("piramides.cli.save_file.save_record", save)
    result = run("play", "A", "B", "--save", "g.json", typed="r3-t\ng3-t\n")
    assert result.prose.count("The disk is full") == 1
    assert moves_in(result.out.split("--resume ")[1].strip()) == ["r3-t", "g3-t"]


def test_bots_alone_play_the_same_game_from_the_same_seed(run):
    for name in ("a.json", "b.json"):
        assert " wins " in run("play", "bot:easy", "bot:normal", "--seed", 2, "--save", name).out
    assert Path("a.json").read_text() == Path("b.json").read_text()


def test_random_bots_alone_are_cut_off(run, monkeypatch):
    monkeypatch.setattr(match, "MAX_BOT_ONLY_TURNS", 20)
    assert "unfinished after 20 turns" in run("play", "bot:random", "bot:random", "--seed", 1).out


def test_names_stay_text(run):
    save_record(Record([Player("[red]:smile:"), Player("\x1b[2J")], dealt("")), "g.json")
    for out in (run("play", "--resume", "g.json").out, run("replay", "g.json").out):
        assert "[red]:smile:" in out
        assert "\x1b" not in out


def test_a_replay_shows_every_move_and_the_ending(run):
    game = played_out()
    save_record(Record([Player("Ana"), Player("Luis")], game), "g.json")
    out = run("replay", "g.json").out
    assert len(re.findall(r"(?m)^ *\d+\. ", out)) == len(game.history)
    assert " wins " in out
    summary = json.loads(run("replay", "g.json", "--json").out)
    assert summary["outcome"] == {"winner": game.outcome.winner, "reason": game.outcome.reason}
    assert summary["moves"] == moves_in("g.json")


def test_the_replay_of_an_unfinished_game_shows_no_hand(run):
    save_record(Record([Player(), Player()], dealt("bee frog").play("x:bee")), "g.json")
    assert not re.search("(?i)bee|frog", run("replay", "g.json").out)


def test_hints_are_off_between_people_unless_allowed(run):
    save_record(Record([Player("Ana"), Player("Luis")], dealt("taxi")), "g.json")
    assert "Hints are off" in run("play", "--resume", "g.json", typed="y3-k3\nhint\n").out
    result = run(
        "play", "--resume", "g.json", "--hints", "--seed", 1, "--lang", "es", typed="pista\n"
    )
    assert "Así se frena «Taxi», que Ana quizá tenga" in result.prose


def test_a_review_draws_the_chances_and_names_a_better_move(run):
    game = dealt("taxi", rules=Rules(goals=1)).play("y3-k3").play("r3-t").play("g3-y3")
    save_record(Record([Player("Ana"), Player("Luis")], game), "g.json")
    result = run("replay", "g.json", "--review")
    assert re.search(r"Ana [▁-█]{3}█ Luis [▁-█]{3}▁", result.prose)
    assert re.search(
        r"Turn 2: Luis’s chance fell .* was r3-t. Better: .* blocks the Taxi", result.prose
    )
