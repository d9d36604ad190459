"""Each house rule reaches everything that is made from their one description."""

import json
from dataclasses import astuple
from pathlib import Path

import pytest

from piramides import Game, Player, Record, Rules, load_record
from piramides.app import reference
from piramides.locales import LANGUAGES, catalogue, rulebook
from piramides.rooms.timing import Timing
from piramides.rules.house_rules import HOUSE_RULES

each_rule = pytest.mark.parametrize("rule", HOUSE_RULES.values(), ids=HOUSE_RULES)


def controls():
    return {control.name: control for control in reference.setup(Timing()).house_rules}


def recorded(rules):
    return json.loads(Record([Player()] * 2, Game.new(rules=rules)).to_json())["rules"]


@each_rule
def test_its_flag_reaches_the_record_and_is_refused_with_a_saved_game(run, rule):
    name, value = rule.name.replace("_", "-"), rule.others[-1]
    flag = [f"--no-{name}"] if value is False else [f"--{name}", value]
    run("play", *flag, "--save", "g.json")
    assert load_record("g.json").game.rules == Rules(**{rule.name: value})
    assert "keeps its own" in run("play", *flag, "--resume", "g.json").err


@each_rule
def test_the_lab_can_compare_it(run, rule):
    pair = f"{rule.name}={rule.others[-1]}"
    result = run("simulate", "--games", 1, "--max-turns", 2, "--json", "--vs-rules", pair)
    assert Rules(**json.loads(result.out)["versus"]["rules"]) == Rules(
        **{rule.name: rule.others[-1]}
    )


@each_rule
@pytest.mark.parametrize("language", LANGUAGES)
def test_it_has_its_words(rule, language):
    keys = {key.removesuffix(".other") for key in catalogue(language)}
    wanted = {
        f"help.option.{rule.name}",
        f"rules.house.{rule.name}",
        f"rules.options.{rule.name}.title",
        f"rules.options.{rule.name}.effect",
    }
    assert wanted - keys == set()
    assert controls()[rule.name].label in reference.page_messages(language)


def test_the_rulebook_has_one_paragraph_for_each():
    parts = [part for section in rulebook.OUTLINE for part in section.parts if part.kind == "house"]
    assert sorted(part.name for part in parts) == sorted(f"house.{name}" for name in HOUSE_RULES)


def test_a_usual_record_names_only_the_rules_that_the_first_release_knew():
    first = json.loads((Path(__file__).parent / "data" / "record-v1.json").read_text("utf-8"))
    assert list(recorded(Rules())) == list(first["rules"])


def test_the_forms_list_the_numbers_before_the_switches_and_each_default_first():
    assert [astuple(control) for control in controls().values()] == [
        ("goals", [5, 1, 2, 3, 4], "page.new.goals", True),
        ("rounds", [None, *range(1, 201)], "page.new.rounds", False),
        ("claim", ["formed", "standing"], "rules.house.claim", False),
        ("lock", ["pieces", "unit"], "rules.house.lock", False),
        ("four_colours", [True, False], "rules.house.four_colours", True),
        ("start", ["nests", "loose"], "rules.house.start", False),
    ]
