import json
from dataclasses import replace
from pathlib import Path

import pytest

from piramides import STANDARD_DECK, Colour, Rules, decks, load_deck
from piramides.rules import Deck


@pytest.mark.parametrize("size", [9, 17, 30, 53, 200])
def test_a_generated_deck_is_balanced(size):
    deck = decks.generate(size, seed=size)
    balance = decks.balance(deck)
    assert len({card.figure for card in deck}) == size
    for counts in (balance.frames.values(), balance.uses.values()):
        assert max(counts) - min(counts) <= 1
    assert size > 30 or balance.shared_joins == {}
    assert decks.warnings(deck, Rules()) == [] or size < 11


@pytest.mark.parametrize(
    ("frames", "unreachable"),
    [
        ("red", ["different_colours", "total"]),
        ("red green blue", ["different_colours"]),
        ("red yellow green blue black", ["same_colour"]),
    ],
)
def test_an_ending_out_of_reach_is_warned_of(frames, unreachable):
    colours = frames.split() * 10
    deck = [replace(card, frame=Colour(colours[n])) for n, card in enumerate(STANDARD_DECK[:10])]
    codes = [warning.code for warning in decks.warnings(deck, Rules())]
    assert codes == [f"unreachable_{ending}" for ending in unreachable]


def test_export_writes_a_template_for_excel_that_check_approves(run):
    run("deck", "export", "d.csv")
    assert Path("d.csv").read_bytes().startswith(b"\xef\xbb\xbfid,")
    assert "valid: 30 cards, for up to 5 players" in run("deck", "check", "d.csv").out
    summary = json.loads(run("deck", "check", "d.csv", "--json").out)
    assert summary["cards"][6].items() >= {"id": "bee", "figure": ["y3", "k3", "y2"]}.items()
    assert (summary["frames"]["red"], summary["uses"]["k2"], summary["warnings"]) == (6, 6, [])


def test_check_names_the_cards_that_share_a_join(run):
    run("deck", "export", "d.csv")
    with Path("d.csv").open("a") as file:
        file.write("wasp,Avispa,[red]Wasp,red,y3,k3,k1\n")
    assert "k3 on y3: Bee and [red]Wasp" in run("deck", "check", "d.csv").out


def test_generate_repeats_with_a_seed(run):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        run("deck", "generate", name, "--size", 21, "--seed", seed)
    assert load_deck("a") == load_deck("b") != load_deck("c")
    assert len(load_deck("a")) == 21


@pytest.mark.parametrize("command", ["deck export", "deck generate", "print", "simulate --report"])
def test_no_command_overwrites_a_file_unless_told_to(run, command):
    Path("mine").write_text("mine")
    assert "--force" in run(*command.split(), "mine").err
    assert Path("mine").read_text() == "mine"


def test_a_repeated_figure_and_a_renamed_card_get_warnings():
    bee = STANDARD_DECK.card("bee")
    cards = [replace(card, name_es="Avispa") if card is bee else card for card in STANDARD_DECK]
    cards += [replace(bee, id=f"bee-{n}") for n in range(2)]
    figure, picture, language = map(str, decks.warnings(Deck(cards), Rules()))
    assert "3 cards share the figure of Bee" in figure
    assert "Avispa has a new name, but keeps a standard card’s picture" in picture
    assert "in only one language: Bee" in language


def test_every_command_that_takes_a_deck_shows_its_warnings(run):
    path = Path(__file__).parents[1] / "data" / "decks" / "mac_roman.csv"
    [warning] = json.loads(run("deck", "check", path, "--json").out)["warnings"]
    assert warning["code"] == "not_unicode"
    for command in (["play"], ["deck", "export", "copy.csv"]):
        assert warning["message"] in run(*command, "--deck", path).err
