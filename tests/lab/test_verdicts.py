import json
import random
from collections import Counter
from itertools import permutations
from pathlib import Path

import pytest

from piramides import Card, Rules
from piramides.formats import deck_csv
from piramides.lab.entrants import Entrant
from piramides.lab.findings import findings
from piramides.lab.plan import Plan, Variant, play_batch
from piramides.lab.verdicts import Deals, verdicts
from piramides.rules import Deck

# These differ only in their colours, so none can be easier than another.
ALIKE = [Card.new(a + b, "red", [f"{a}3", f"{b}2", f"{a}1"]) for a, b in permutations("rygbk", 2)]


def noise(rng, rates, deals, repeats=1):
    """Each card is drawn in half the deals. Its fate repeats in every rotation of a deal."""
    return {
        f"card-{n}": Deals(
            (repeats * (rng.random() < rate), repeats) for _ in range(deals) if rng.random() < 0.5
        )
        for n, rate in enumerate(rates)
    }


def flagged(found):
    return {card: one.name for card, one in found.items() if one.name in ("easy", "hard")}


@pytest.mark.parametrize(
    ("cards", "rate", "deals", "repeats"),
    [(30, 0.5, 100, 1), (30, 0.5, 100, 4), (30, 0.05, 60, 2), (9, 0.9, 10, 2), (200, 0.4, 20, 1)],
)
def test_pure_noise_flags_a_card_in_at_most_one_run_in_twenty(cards, rate, deals, repeats):
    rng = random.Random(1)
    runs = [verdicts(noise(rng, [rate] * cards, deals, repeats), deals) for _ in range(300)]
    assert sum(bool(flagged(run)) for run in runs) <= 300 / 20


def test_planted_cards_are_flagged_and_most_of_the_rest_become_typical():
    found = verdicts(noise(random.Random(1), [0.6, 0.4] + [0.5] * 28, 6000, 2), 12000)
    assert (found["card-0"].name, found["card-1"].name) == ("easy", "hard")
    assert Counter(one.name for one in found.values())["typical"] >= 26
    assert found["card-2"].design_effect == pytest.approx(2, rel=0.01)


def test_one_very_easy_card_does_not_make_the_others_hard():
    cards = {f"card-{n}": Deals({(1, 1): 500, (0, 1): 500}) for n in range(8)}
    assert flagged(verdicts(cards | {"gift": Deals({(1, 1): 3000})}, 2000)) == {"gift": "easy"}


def test_as_many_games_as_it_asks_for_do_tell():
    rng = random.Random(1)
    seen = {f"card-{n}": Deals({(1, 1): 25, (0, 1): 25}) for n in range(10)}
    first = verdicts(seen | {"card-0": Deals({(1, 1): 32, (0, 1): 18})}, games=100)["card-0"]
    assert first.name == "unclear"
    games, rates = first.games_to_tell, [0.64] + [0.5] * 9
    told = [verdicts(noise(rng, rates, games), games)["card-0"].name for _ in range(100)]
    assert 70 <= told.count("easy") <= 95


def test_a_few_games_give_no_verdict_but_say_how_many_would(run):
    result = run("simulate", "bot:easy", "--games", 4, "--seed", 1, "--jobs", 1)
    assert "No card is shown to be easy or hard" in result.prose
    assert " games?" in result.prose


@pytest.mark.slow
def test_an_easy_card_planted_in_a_deck_is_flagged(run):
    """Its pyramids start on top, while the others need a small one from under a nest."""
    planted = Card.new("planted", "red", ["r3", "g3", "b3"])
    Path("deck.csv").write_bytes(deck_csv([planted, *ALIKE]))
    options = "bot:easy --games 300 --goals 1 --seed 1 --deck deck.csv --json"
    first, *others = json.loads(run("simulate", *options.split()).out)["cards"]
    assert first["verdict"] == "easy"
    assert first["interval"][0] > max(card["rate"] for card in others)
    assert not {card["verdict"] for card in others} & {"easy", "hard"}


@pytest.mark.slow
def test_real_games_with_cards_that_are_alike_flag_one_in_at_most_one_run_in_twenty():
    alarms, variant = 0, Variant(Deck(ALIKE), Rules(goals=1))
    for seed in range(40):
        plan = Plan((Entrant("easy"),) * 2, (variant,), games=100, seed=seed)
        cards = findings(plan, play_batch(plan, range(plan.deals)).tallies)["cards"]
        alarms += any(card["verdict"] in ("easy", "hard") for card in cards)
    print("False alarms in 40 runs:", alarms)
    assert alarms <= 40 / 20
