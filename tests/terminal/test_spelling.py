"""With seed 7, seat 0 holds the Toucan, the Rooster and the Traffic light."""

import pytest
from hypothesis import given

from piramides import STANDARD_DECK, Card, Exchange, Game, GameError, Player, Record, save_record
from piramides.terminal.spelling import as_notation, spelled
from tests.positions import after, dealt, games

VIEW = Game.new(seed=7).view(0)


def holding(*names, figure=("r3", "r2", "r1")):
    own = [Card.new(f"c{n}", "red", figure, name) for n, name in enumerate(names)]
    return dealt("", deck=[*own, *STANDARD_DECK])


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("roja grande sobre verde grande", "r3-g3"),
        ("Pon la pirámide roja grande encima de la verde grande.", "r3-g3"),
        ("roja grande a la mesa", "r3-t"),
        ("roja grande en la mesa", "r3-t"),
        ("el trio de la amarilla pequena sobre azul grande", "y1-b3"),
        ("large red on large green", "r3-g3"),
        ("put the large red pyramid on top of the big green", "r3-g3"),
        ("large red to the table", "r3-t"),
        ("trio of small red on large green", "r1-g3"),
        ("r3 a g3", "r3-g3"),
        ("v3 sobre n3", "g3-k3"),
        ("r3g3", "r3-g3"),
        ("R3 -> T", "r3-t"),
        ("x:gallo", "x:rooster"),
        ("x:rooster", "x:rooster"),
        ("cambia el semaforo", "x:traffic-light"),
        ("exchange the traffic light", "x:traffic-light"),
    ],
)
def test_moves_can_be_typed_in_words(line, move):
    assert str(VIEW.check(as_notation(line, VIEW))) == move


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("roja grande debajo de verde grande", "unreadable_move"),
        ("roja sobre verde", "unreadable_move"),
        ("a3 sobre r3", "unreadable_move"),
        ("trío de la roja grande a la mesa", "not_a_trio"),
        ("cambiar lápiz", "not_in_hand"),
    ],
)
def test_doubtful_words_are_refused_and_never_guessed(line, code):
    with pytest.raises(GameError) as caught:
        VIEW.check(as_notation(line, VIEW))
    assert caught.value.code == code


@given(games())
def test_every_move_is_read_as_it_is_spelled(game):
    view = game.view(game.turn)
    for move in view.legal_moves():
        for language in ("es", "en"):
            assert as_notation(spelled(move, view.hand, language), view) == str(move)


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Mi Ñandú", "Sol", "sol"], ["x:mi-ñandú", "x:c1", "x:c2"]),
        (["c1", "🐝", "Una carta de nombre muy largo"], ["x:c0", "x:c1", "x:c2"]),
    ],
)
def test_a_name_that_will_not_do_gives_way_to_the_id(names, labels):
    hand = holding(*names).hands[0]
    assert [spelled(Exchange(card.id), hand, "es") for card in hand] == labels


def test_the_spanish_terminal_shows_no_english_id(run):
    out = run("play", "--lang", "es", "--seed", 7, typed="jugadas\ncambiar\n¡Ayuda!\n").out
    assert out.count("x:gallo") == 3
    assert "x:abeja" in out
    assert "rooster" not in out


def test_a_choice_of_goals_is_offered_and_taken_by_name(run):
    game = after(holding("Sol", "Luna", "Luna", figure=("k3", "y3", "g3")), "y3-k3 r3-t")
    save_record(Record([Player("Ana"), Player("Luis")], game), "g.json")
    typed = "g3-y3\ng3-y3:luna\nverde grande sobre amarilla grande: sol\n"
    result = run("play", "--resume", "g.json", "--lang", "es", typed=typed)
    assert "g3-y3:sol, g3-y3:c1 o g3-y3:c2" in result.prose
    assert "Escribe c1 o c2" in result.prose
    assert "3. g3-y3:sol" in result.prose
